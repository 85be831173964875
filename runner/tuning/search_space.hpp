// Converts between the values of the tuned parameters and the optimiser's points.
#pragma once

#include <string>
#include <vector>

#include "config/tunable.hpp"
#include "optimiser/optimiser.hpp"

namespace tourney::tuning {

class SearchSpace {
 public:
  explicit SearchSpace(std::vector<config::Tunable> tunables);

  const std::vector<config::Tunable>& tunables() const { return tunables_; }
  const std::vector<optimiser::Dimension>& dimensions() const { return dimensions_; }
  Values start() const;

  // A real is rounded, so that people can read it.
  Value value_at(std::size_t dimension, double position) const;
  Values values_at(const optimiser::Point& point) const;
  optimiser::Point point_of(const Values& values) const;

  // Differs between any two spaces.
  std::string description() const;

 private:
  std::vector<config::Tunable> tunables_;
  std::vector<optimiser::Dimension> dimensions_;
};

}  // namespace tourney::tuning
