// Builds suggested commands that name their game, so that they work as printed.
#pragma once

#include <string>

#include "analysis/matchup.hpp"
#include "cli/command.hpp"

namespace tourney::cli {

// " --game LIBRARY" if a reading command needs it to load this game, else "".
std::string game_flag(const GameSpec& game);

// A sentence to append to an error: how to play rounds on which the two versions can be compared,
// or why one of them could not play. Empty if there is nothing to suggest.
std::string match_advice(const db::Reader& reader, const analysis::MatchupRequest& request,
                         const Invocation& invocation);

}  // namespace tourney::cli
