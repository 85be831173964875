// A comparison as tables of cells.
#pragma once

#include <vector>

#include "report/comparison.hpp"
#include "report/table.hpp"

namespace tourney {

// A row for each: the finding and its evidence.
Table finding_table(const std::vector<const Comparison*>& comparisons);
// A row for each of the two: results, faults, time and memory.
Table contender_table(const Comparison& comparison);
// The same for each seat that either took.
Table seat_table(const Comparison& comparison);
Table difference_table(const Comparison& comparison);

}  // namespace tourney
