// The [[entrant]] tables of a config.
#pragma once

#include <string>
#include <vector>

#include "config/document.hpp"
#include "roster/request.hpp"

namespace tourney {

// In the order written, with patterns expanded, and the config's `sandbox` and `isolate` applied.
// Stored versions are looked up in `database`, among those of `game`.
std::vector<EntrantRequest> read_entrants(const Document& document, const std::string& database,
                                          const std::string& game);

// A name as it is typed, for an entrant or a tournament.
std::string read_name(const Node& node);

}  // namespace tourney
