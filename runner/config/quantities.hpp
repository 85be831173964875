// Parses times and sizes as people write them. Bad text is an InputError that gives an example.
#pragma once

#include <string_view>

#include "core/limits.hpp"

namespace tourney::config {

// "100ms", "2 s", "1.5 min", "1h 30m". Above zero, and at most a year.
Duration parse_duration(std::string_view text);
// "10+0.1", "40/60+0.5", "1:30+1", "5m+100ms": [MOVES/]BANK[+INCREMENT], in seconds by default.
TimeControl parse_time_control(std::string_view text);
// "512MiB", "1.5 GB". As on contest judges, a kilobyte is 1,024 bytes however it is spelt.
std::uint64_t parse_size(std::string_view text);

}  // namespace tourney::config
