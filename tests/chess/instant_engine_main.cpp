// A UCI engine that answers at once. Its move depends only on the position and the option Salt, so
// it plays the same games under any runner.
#include <iostream>

#include "plugins/chess/notation.hpp"
#include "plugins/chess/text.hpp"

namespace tourney::chess {
namespace {

class InstantEngine {
 public:
  std::string answer(std::string_view line) {
    const std::string_view command = take_word(line);
    if (command == "position") set_position(trimmed(line));
    if (command == "go") return search();
    if (command == "isready") return "readyok\n";
    if (command == "setoption") set_option(line);
    if (command != "uci") return "";
    return "id name Instant\noption name Salt type spin default 0 min 0 max 1000\n"
           "option name UCI_Chess960 type check default false\nuciok\n";
  }

 private:
  void set_option(std::string_view line) {
    take_word(line);
    const std::string_view name = take_word(line);
    take_word(line);
    if (name == "Salt") salt_ = integer_in(take_word(line)).value_or(0);
    if (name == "UCI_Chess960") is_chess960_ = take_word(line) == "true";
  }

  // It plays only the moves that are new since the last command.
  void set_position(std::string_view words) {
    const std::size_t moves_start = std::min(words.find(" moves"), words.size());
    std::string_view rest = words.substr(moves_start);
    if (last_words_.size() > moves_start && words.starts_with(last_words_)) {
      rest = words.substr(last_words_.size());
    } else {
      position_ =
          words.starts_with("fen") ? parse_fen(words.substr(3), is_chess960_) : start_position();
      take_word(rest);
    }
    for (std::string_view move; !(move = take_word(rest)).empty();) {
      legal_.list(position_);
      position_ =
          position_.after(legal_[parse_coordinates(position_, legal_, move, is_chess960_).value()]);
    }
    last_words_ = words;
  }

  std::string search() {
    legal_.list(position_);
    sdk::Random random(position_.sides[white] * 3 + position_.sides[black] +
                       position_.move_number * 1024 + salt_);
    const std::string move =
        coordinates_of(position_, legal_[random.below(legal_.size())], is_chess960_);
    return "info depth 1 score cp 0 nodes 1 pv " + move + "\nbestmove " + move + '\n';
  }

  Position position_ = start_position();
  LegalMoves legal_;
  std::string last_words_;
  std::uint64_t salt_ = 0;
  bool is_chess960_ = false;
};

}  // namespace
}  // namespace tourney::chess

int main() try {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  tourney::chess::InstantEngine engine;
  for (std::string line; std::getline(std::cin, line) && line != "quit";) {
    std::cout << engine.answer(line) << std::flush;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
