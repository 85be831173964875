// Finds the regions in which a player faults more often than elsewhere. Each is a box, limited in a
// few dimensions. Faults that have nothing to do with the parameters give no region.
#pragma once

#include "optimiser/space.hpp"

namespace tourney::optimiser {

struct FaultCount {
  Point point;
  double faults = 0;
  double cases = 0;
};

class FaultRegions {
 public:
  FaultRegions() = default;
  FaultRegions(const Dimensions& dimensions, std::vector<FaultCount> counts);

  // A region's edge lies somewhere between a point that faulted and one that did not. The first of
  // these puts it halfway, and the second at the point that did not.
  bool likely_faults(const Point& point) const { return contains(point, 0.5); }
  bool may_fault(const Point& point) const { return contains(point, 0.999); }

  // One side of a box. Where `outside` equals `inside`, it is one level of a choice.
  struct Side {
    std::size_t dimension = 0;
    double inside = 0;
    double outside = 0;

    bool contains(const Point& point, double margin) const;
  };

 private:
  bool contains(const Point& point, double margin) const;

  std::vector<std::vector<Side>> boxes_;
};

}  // namespace tourney::optimiser
