// Standings and grades as tables of cells.
#pragma once

#include <vector>

#include "report/grades.hpp"
#include "report/standings.hpp"
#include "report/table.hpp"

namespace tourney {

Table main_table(const Standings& standings);
// A row for every two that met, from each one's side.
Table crossing_list(const Standings& standings);
Table grade_sheet(const std::vector<Grade>& grades);

// These three are for people only.
Table cross_table(const Standings& standings);
Table stage_table(const Standings& standings);
// How each entrant lost, and how near it came to its limits.
Table loss_table(const Standings& standings);

}  // namespace tourney
