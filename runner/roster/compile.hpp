// Builds an entrant in the cache, once for each content, and decides whose fault a failure is.
#pragma once

#include <filesystem>

#include "roster/draft.hpp"

namespace tourney {

// The cached folder with its files and what is built from them. Throws BuildError for the entrant's
// fault, and Failure for the machine's. Neither is cached.
std::filesystem::path built_folder(const Draft& draft);

}  // namespace tourney
