// Commands that we suggest, and that must name a game to work as printed.
#pragma once

#include <string>

#include "cli/command.hpp"
#include "report/legs.hpp"

namespace tourney {

// " --game LIBRARY" if a reading command needs it to load this game, else "".
std::string game_flag(const GameSpec& game);

// A sentence, to follow another, on how to play rounds on which the two can be compared. Empty if
// they cannot play.
std::string match_advice(const Reader& reader, const MatchupRequest& request,
                         const Invocation& invocation);

}  // namespace tourney
