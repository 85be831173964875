// An entrant's second stage: what it plays from is built, once for each content.
#pragma once

#include <string>
#include <vector>

#include "core/errors.hpp"
#include "roster/draft.hpp"

namespace tourney {

// The compiler's verdict on an entrant, with its words.
struct BuildError : InputError {
  using InputError::InputError;
};

// Sets the player's library or command, and its folders. Its limits and `sandbox` are set already.
// Drafts may be built on several threads at once.
void build_entrant(Draft& draft);

}  // namespace tourney
