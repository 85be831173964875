// The figures in the standings that come from running totals. Rows are still in the roster's order.
#pragma once

#include <vector>

#include "report/shares.hpp"
#include "report/standings.hpp"

namespace tourney {

// Counts, shares of the points, scores and peaks.
void add_estimates(Standings& standings, const Roster& roster, const ShareGroup& group,
                   Payoff payoff);
// Crossings, cycles, ratings, and the notes on them.
void add_crossings(Standings& standings, const Roster& roster, const ShareGroup& group);

}  // namespace tourney
