// Writes a list of names into a sentence, which stays short however many there are.
#pragma once

#include <cstddef>
#include <string>

#include "core/lists.hpp"

namespace tourney::analysis {

inline constexpr std::size_t max_short_list_names = 6;

// "a, b and c", or the first few names "and 7 more". `unlisted` names follow those of a long list.
std::string short_list(Strings names, const std::string& last_word = "and",
                       std::size_t unlisted = 0);

}  // namespace tourney::analysis
