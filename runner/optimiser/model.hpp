// A Bayesian regression of strength on the parameters. Strength is a logit for shares, and a score
// otherwise. The prior variances and the noise are fitted to the results too.
#pragma once

#include "optimiser/basis.hpp"
#include "optimiser/results.hpp"

namespace tourney::optimiser {

// One weight for each term of the basis.
using Weights = std::vector<double>;

class Model {
 public:
  // The problem must outlive the model.
  Model(const Problem& problem, Frame frame);
  ~Model();

  // Begins from the last fit, so it needs only a few passes.
  void fit(const std::vector<Block>& blocks, Frame frame);

  const Basis& basis() const;
  const Frame& frame() const { return basis().frame(); }
  const Weights& mean() const;
  Weights draw(Random& random) const;
  double strength(const Weights& weights, const Point& point) const;
  // How much stronger each point is than `base`.
  std::vector<Estimate> gains(const std::vector<Point>& points, const Point& base) const;
  // The error to expect of the model's shape. It grows away from the frame's centre.
  double misfit(const Point& point) const;

  // The `count` candidates whose results would tell most about how the targets compare.
  std::vector<Trial> most_informative(const std::vector<Trial>& candidates, std::size_t count,
                                      const std::vector<Point>& targets) const;

 private:
  struct Fit;
  std::unique_ptr<Fit> fit_;
};

}  // namespace tourney::optimiser
