// What a UCI engine's `info` lines say about one search.
#pragma once

#include <tourney/games/chess.hpp>

#include "../text.hpp"

namespace tourney::chess {

// The score is that of the best line. A bound counts only while there is no exact score.
class SearchReport {
 public:
  std::optional<Score> score;
  std::optional<std::int64_t> depth;  // of that score
  std::optional<std::int64_t> nodes;

  // `line` is what follows the word "info".
  void add(std::string_view line) {
    std::optional<Score> new_score;
    bool is_bound = false;
    bool is_best_line = true;
    const auto number = [&] { return integer_in(take_word(line)); };
    for (std::string_view key; !(key = take_word(line)).empty() && key != "string";) {
      if (key == "depth") {
        last_depth_ = number();
      } else if (key == "nodes") {
        nodes = number();
      } else if (key == "multipv") {
        is_best_line = number() <= 1;
      } else if (key == "lowerbound" || key == "upperbound") {
        is_bound = true;
      } else if (key == "cp" || key == "mate") {
        if (const auto value = number()) {
          new_score = key == "cp" ? Score::centipawns(*value) : Score::mate_in(*value);
        }
      }
    }
    if (!score) depth = last_depth_;
    if (!new_score || !is_best_line || (is_bound && is_exact_)) return;
    score = new_score;
    depth = last_depth_;
    is_exact_ = !is_bound;
  }

  Choice choice_of(unsigned index) const {
    return {index, score,
            static_cast<unsigned>(std::clamp<std::int64_t>(depth.value_or(0), 0, 255))};
  }

  // The words from which `add` gets this score and depth, such as " depth 3 score cp 12".
  static std::string words_for(const Choice& choice) {
    std::string words = choice.depth == 0 ? "" : " depth " + std::to_string(choice.depth);
    if (!choice.score) return words;
    return words + (choice.score->is_mate()
                        ? " score mate " + std::to_string(choice.score->moves_to_mate())
                        : " score cp " + std::to_string(choice.score->value()));
  }

 private:
  std::optional<std::int64_t> last_depth_;
  bool is_exact_ = false;
};

}  // namespace tourney::chess
