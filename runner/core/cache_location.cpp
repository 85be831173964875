#include "core/cache_location.hpp"

#include <cstdlib>

#include "core/errors.hpp"

namespace tourney::inline core {

fs::path cache_location() {
  const char* chosen = std::getenv("XDG_CACHE_HOME");
  if (chosen != nullptr && *chosen == '/') return fs::path(chosen) / "tourney";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return fs::path(home) / ".cache" / "tourney";
  throw Failure("there is no folder for the cache: set HOME or XDG_CACHE_HOME");
}

void throw_cache_failure(const std::string& cause) {
  throw Failure("cannot use the cache, which XDG_CACHE_HOME moves: " + cause);
}

}  // namespace tourney::inline core
