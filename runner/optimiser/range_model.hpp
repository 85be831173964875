// A plain regression of strength over the whole ranges. The search's own model is exact near the
// best point, but says nothing sensible far from it.
#pragma once

#include "optimiser/results.hpp"

namespace tourney::optimiser {

class RangeModel {
 public:
  // The problem must outlive the model.
  RangeModel(const Problem& problem, const std::vector<Block>& blocks, Point centre);
  ~RangeModel();

  // How much stronger the point is than the centre. It stays on the scale of the results.
  Estimate gain(const Point& point) const;

 private:
  struct Fit;
  std::unique_ptr<Fit> fit_;
};

}  // namespace tourney::optimiser
