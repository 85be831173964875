// Where tourney keeps files that it can make again.
#pragma once

#include <chrono>
#include <string>

#include "core/files.hpp"

namespace tourney::inline core {

// What has not been used for this long is removed.
inline constexpr std::chrono::days max_unused_age{30};

// $XDG_CACHE_HOME/tourney, which may not exist yet. Throws Failure if there is no such place.
fs::path cache_location();
[[noreturn]] void throw_cache_failure(const std::string& cause);

}  // namespace tourney::inline core
