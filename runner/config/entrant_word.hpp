// Entrants as a command line gives them.
#pragma once

#include <string>
#include <vector>

#include "config/config.hpp"
#include "roster/request.hpp"

namespace tourney {

// A strategy, a library, a source, a stored version or a command, tried in that order.
EntrantRequest request_from_word(const std::string& word, const GameInfo& game,
                                 const std::string& database);
// What follows "--". One word may be a source or a library.
EntrantRequest request_from_command(const std::vector<std::string>& command);

// Applies --protocol and --param.
void apply_entrant_flags(std::vector<EntrantRequest>& requests, const Overrides& overrides);
// From its strategy, file or program.
std::string default_name(const EntrantRequest& request);

}  // namespace tourney
