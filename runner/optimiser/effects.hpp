// What each dimension does to strength, with the cost of its faults.
#pragma once

#include "optimiser/fault_trends.hpp"
#include "optimiser/history.hpp"

namespace tourney::optimiser {

std::vector<Effect> effects_around(const Point& best, const Problem& problem,
                                   const History& history, const FaultRegions& regions,
                                   const FaultTrends& trends);

}  // namespace tourney::optimiser
