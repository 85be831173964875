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
  bool may_fault(const Point& point) const;
  // The share of the cases that faulted in the point's region, or 0 outside all of them.
  double rate(const Point& point) const;
  bool mostly_faults(const Point& point) const { return rate(point) > 0.7; }
  // The nearest point that was tried and may be recommended, or else `point`.
  Point nearest_safe(const Point& point) const;

  // One side of a box. Where `outside` equals `inside`, it is one level of a choice.
  struct Side {
    std::size_t dimension = 0;
    double inside = 0;
    double outside = 0;

    bool contains(const Point& point, double margin) const;
  };

 private:
  bool contains(const Point& point, double margin) const;

  // A point that mostly faulted, but is in no box. It rules out what is nearer to it than halfway
  // to a safe point.
  struct Stray {
    Point point;
    double radius = 0;
  };

  std::vector<std::vector<Side>> boxes_;
  std::vector<double> rates_;  // by box
  std::vector<Stray> strays_;
  std::vector<Point> safe_;
};

}  // namespace tourney::optimiser
