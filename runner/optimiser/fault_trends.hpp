// How the chance of a fault rises along single dimensions. It shows faults that are too rare, or
// begin too gradually, to give a region. Faults that have nothing to do with the parameters give
// no trend.
#pragma once

#include "optimiser/fault_regions.hpp"

namespace tourney::optimiser {

class FaultTrends {
 public:
  FaultTrends() = default;
  FaultTrends(const Dimensions& dimensions, const std::vector<FaultCount>& counts);

  bool empty() const { return trends_.empty(); }
  // The chance of a fault, beyond the one that all points have.
  double rate(const Point& point) const;

  struct Trend {
    std::size_t dimension = 0;
    std::vector<double> values;  // rising
    std::vector<double> rates;   // by value, and linear between them
    double evidence = 0;         // a log-likelihood ratio
  };

 private:
  std::vector<Trend> trends_;
};

}  // namespace tourney::optimiser
