// An entrant's second stage: what it plays from is built, and its command is settled.
#pragma once

#include "roster/build_step.hpp"
#include "roster/draft.hpp"

namespace tourney {

// Sets the player's library or command, and its folders. Its limits and `sandbox` are set already.
// Drafts may be built on several threads at once.
void build_entrant(Draft& draft);

}  // namespace tourney
