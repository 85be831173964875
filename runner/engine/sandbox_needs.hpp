// What a run with sandboxed players needs to know: which protections work, and what to hide.
#pragma once

#include <string>

#include "core/tournament.hpp"

namespace tourney::engine {

// The sandbox's protections; empty if no entrant is sandboxed. Throws if the machine has none.
std::string sandbox_guards_for(const Tournament& tournament);
// The files that a sandboxed player must never read.
Strings secret_files(const std::string& database, const std::string& config);

}  // namespace tourney::engine
