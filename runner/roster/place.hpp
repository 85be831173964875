// Where a piece of input came from, and the wording of its refusal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tourney {

// "league.toml:12" or "--set"; empty for a command's own words.
using Place = std::string;

[[noreturn]] void refuse_at(const Place& place, const std::string& cause);
// Users' text in quotation marks, cut short if it is long.
std::string in_quotes(std::string_view text);
// `unknown key "ronds" (did you mean "rounds"?)`, or with the list of those known.
std::string unknown_word(std::string_view kind, std::string_view word,
                         const std::vector<std::string>& known);

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
// The one of `known` that `word` is, whatever its letter case, blanks, hyphens and underscores.
const std::string* spelt_like(std::string_view word, const std::vector<std::string>& known);

// The `name` of each.
template <class Items>
std::vector<std::string> names_in(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

}  // namespace tourney
