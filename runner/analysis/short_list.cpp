#include "analysis/short_list.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace tourney::analysis {

std::string short_list(Strings names, const std::string& last_word, std::size_t unlisted) {
  constexpr std::size_t max_named = max_short_list_names - 1;
  const std::size_t count = names.size() + unlisted;
  if (names.size() < 2) return join(names);
  const std::string last =
      count > max_short_list_names ? with_commas(count - max_named) + " more" : names.back();
  names.resize(std::min(names.size() - 1, max_named));
  return join(names) + " " + last_word + " " + last;
}

}  // namespace tourney::analysis
