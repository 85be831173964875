// Sets up tables of chess, and plays moves on them by name.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "plugins/chess/notation.hpp"
#include "plugins/chess/rules.hpp"

namespace tourney::chess {

using Texts = std::map<std::string, std::string>;

// It points into `texts`.
inline std::vector<tourney_value> value_list(const Texts& texts) {
  std::vector<tourney_value> list;
  for (const auto& entry : texts) list.push_back({entry.first.c_str(), entry.second.c_str()});
  list.push_back({nullptr, nullptr});
  return list;
}

inline sdk::Round round_of(std::uint64_t seed, std::uint64_t case_index = 0) {
  return {sizeof(sdk::Round), 0, seed, case_index};
}

inline Rules rules_with(Texts settings) {
  for (const sdk::Option& option : Rules::info().settings) {
    if (option.fallback != nullptr) settings.emplace(option.name, option.fallback);
  }
  const std::vector<tourney_value> list = value_list(settings);
  return Rules(sdk::Setup({sizeof(tourney_setup), 2, 1, list.data(), &list.back()}));
}

// A round that has begun from the book's one opening, or else from the usual start.
inline Rules begun(const std::string& book = "", const Texts& settings = {}) {
  Rules rules = rules_with(settings);
  if (!book.empty()) {
    rules.load("openings", book);
    rules.restore(rules.excerpt(round_of(1)));
  }
  rules.begin(round_of(1));
  return rules;
}

// Each word is a move in SAN, and may have a score, as in "e4@-30". Only the last may end the game.
inline Ending play(Rules& rules, std::string_view moves) {
  for (std::string_view word; !(word = take_word(moves)).empty();) {
    EXPECT_EQ(rules.ending(), Ending::none) << "before " << word;
    const Game& game = rules.game();
    const std::size_t mark = word.find('@');
    Choice choice{parse_san(game.position(), game.legal(), word.substr(0, mark))};
    if (mark != std::string_view::npos) {
      choice.score = Score::centipawns(integer_in(word.substr(mark + 1)).value());
    }
    rules.play(game.position().turn, choice.packed());
  }
  return rules.ending();
}

template <class Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace tourney::chess
