// The model's prior variances and noise. Each is moved towards the value that makes the results
// most likely, by MacKay's fixed-point rule, and is held near its default where they say little.
#pragma once

#include <array>

#include "optimiser/basis.hpp"

namespace tourney::optimiser {

// What the results say about one variance: it is about `squares / freedom`.
struct Evidence {
  double squares = 0;
  double freedom = 0;

  // The default counts as `weight` degrees of freedom.
  double variance(double usual, double weight) const {
    return (weight * usual + squares) / (weight + std::max(freedom, 0.0));
  }
};

class Priors {
 public:
  explicit Priors(const Problem& problem);

  double mean(const Term& term) const;
  double variance(const Term& term) const;
  // By term: the square of its weight's distance from `mean`, and how far the results fix it.
  void update(const std::vector<Term>& terms, const std::vector<Evidence>& evidence);

 private:
  std::array<double, term_kinds> usual_;
  std::array<double, term_kinds> of_kind_;
  std::vector<double> of_group_;
};

// The sources of the gap between a result and the model.
enum Noise : std::uint8_t {
  luck,         // falls with the number of cases
  roughness,    // the same for all trials
  near_misfit,  // grows as a point gets weaker
  far_misfit,   // grows with the square of that
  case_scale,   // some cases make all differences larger
  case_slope,   // some cases favour other values
  noise_sources,
};

class NoiseLevels {
 public:
  explicit NoiseLevels(const Problem& problem);

  double operator[](std::size_t source) const { return level_[source]; }
  // `cases` is the length of the latest trials.
  void update(const std::array<Evidence, noise_sources>& evidence, double usual_loss, double cases);

 private:
  bool is_share_;
  std::array<double, noise_sources> usual_;
  std::array<double, noise_sources> weight_;
  std::array<double, noise_sources> level_;
};

}  // namespace tourney::optimiser
