// Ends a game early, by its length or by the scores that came with the moves.
#pragma once

#include "game.hpp"

namespace tourney::chess {

class Adjudicator {
 public:
  explicit Adjudicator(const sdk::Values& settings)
      : draw_score_(threshold(settings, "draw_score", {"draw_moves", "draw_after"})),
        draw_moves_(number(settings, "draw_moves").value_or(1)),
        draw_after_(number(settings, "draw_after").value_or(0)),
        resign_score_(threshold(settings, "resign_score", {"resign_moves", "resign_two_sided"})),
        resign_moves_(number(settings, "resign_moves").value_or(1)),
        is_two_sided_(settings.has("resign_two_sided") && settings.boolean("resign_two_sided")),
        max_moves_(number(settings, "max_moves")) {}

  bool is_on() const { return draw_score_ || resign_score_ || max_moves_; }
  void start() { counts_ = {}; }

  // Call it after each move. In a resignation, the side that has just moved loses.
  Ending judge(const Position& after, const std::optional<Score>& score) {
    if (resigns(after.turn ^ 1U, score)) return Ending::resignation;
    if (draws(after, score)) return Ending::level_scores;
    return max_moves_ && ++counts_.plies >= 2 * *max_moves_ ? Ending::move_limit : Ending::none;
  }

 private:
  using Number = std::optional<std::int64_t>;

  static Number number(const sdk::Values& settings, const char* name) {
    return settings.has(name) ? Number(settings.integer(name)) : std::nullopt;
  }
  static Number threshold(const sdk::Values& settings, const char* name,
                          std::initializer_list<const char*> details) {
    for (const char* detail : details) {
      if (!settings.has(detail) || settings.has(name)) continue;
      throw std::invalid_argument(std::string("the setting ") + detail + " needs " + name + " too");
    }
    return number(settings, name);
  }

  bool resigns(unsigned mover, const std::optional<Score>& score) {
    if (!resign_score_) return false;
    int& streak = counts_.decided[is_two_sided_ ? 0 : mover];
    if (!score) {
      streak = 0;
      return false;
    }
    const int size = is_two_sided_ ? std::abs(score->value()) : -score->value();
    streak = size >= *resign_score_ ? streak + 1 : 0;
    return score->value() < 0 && streak >= resign_moves_ * (is_two_sided_ ? 2 : 1);
  }

  bool draws(const Position& after, const std::optional<Score>& score) {
    if (!draw_score_) return false;
    if (after.quiet_plies == 0) counts_.level = 0;
    counts_.level = score && std::abs(score->value()) <= *draw_score_ ? counts_.level + 1 : 0;
    return after.move_number > draw_after_ && counts_.level >= 2 * draw_moves_;
  }

  Number draw_score_;
  std::int64_t draw_moves_;
  std::int64_t draw_after_;
  Number resign_score_;
  std::int64_t resign_moves_;
  bool is_two_sided_;
  Number max_moves_;

  struct Counts {
    int plies = 0;
    int level = 0;                 // plies in a row with a score near 0
    std::array<int, 2> decided{};  // by side: moves in a row with a score past `resign_score`
  };
  Counts counts_;
};

}  // namespace tourney::chess
