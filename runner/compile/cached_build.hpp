// Builds an entrant in the cache, and decides whether it or the machine is to blame for a failure.
#pragma once

#include "core/entrant.hpp"
#include "sources/recipe.hpp"

namespace tourney::compile {

// `snapshot` is the cached folder of entrant.files. Returns the folder to play from: one with the
// files and what was built from them, or `snapshot` if that is enough. Throws BuildError if the
// entrant is to blame, and Failure if the machine is. A failed build is not cached.
fs::path build_in_cache(const sources::Recipe& recipe, const Entrant& entrant,
                        const std::string& snapshot, bool is_quiet = false);

}  // namespace tourney::compile
