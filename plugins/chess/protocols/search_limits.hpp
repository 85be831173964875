// How far an engine may search for one move, and the `go` command that tells it.
#pragma once

#include <tourney/games/chess.hpp>

#include "../text.hpp"

namespace tourney::chess {

class SearchLimits {
 public:
  // Older engines read a limit as a 32-bit number.
  static constexpr std::int64_t largest = 2'000'000'000;

  explicit SearchLimits(const sdk::Values& settings) {
    for (const char* name : names) {
      if (settings.has(name)) set(name, settings.text(name));
    }
  }

  // Returns false if the name is not that of a limit. The value 0 removes the limit.
  bool set(std::string_view name, std::string_view value) {
    const auto place = std::ranges::find(names, name) - names.begin();
    if (place == std::ssize(names)) return false;
    values_[place] = whole_number_within(value, 0, largest, "the parameter " + std::string(name));
    return true;
  }

  bool any() const { return values_ != decltype(values_){}; }

  // A rough guess, and at least 1. With no limit here, an engine may have a long one of its own.
  unsigned games_in_a_few_seconds() const {
    const auto [nodes, depth, movetime] = values_;
    std::int64_t games = 1;
    if (nodes != 0) games = std::max(games, 50'000 / nodes);
    if (depth != 0 && depth < 10) games = std::max<std::int64_t>(games, 1 << (10 - depth));
    if (movetime != 0) games = std::max(games, 50 / movetime);
    return games;
  }

  // Such as " nodes 1000".
  std::string go_words() const {
    std::string words;
    for (std::size_t at = 0; at < names.size(); ++at) {
      if (values_[at] == 0) continue;
      words.append(" ").append(names[at]).append(" ").append(std::to_string(values_[at]));
    }
    return words;
  }

 private:
  static constexpr std::array<const char*, 3> names{"nodes", "depth", "movetime"};
  std::array<std::int64_t, 3> values_{};
};

}  // namespace tourney::chess
