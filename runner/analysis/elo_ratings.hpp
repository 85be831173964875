// Gives the rows of the standings their Elo ratings, on the scale that the anchor chooses.
#pragma once

#include <optional>

#include "analysis/standings.hpp"

namespace tourney::analysis {

// Also adds the notes on the ratings. The rows must still be in the roster's order.
void add_ratings(Standings& standings, const Roster& roster, stats::League league,
                 const std::optional<Anchor>& anchor);

}  // namespace tourney::analysis
