// How a hider program is questioned. It was written for a person, so it may print any banner and
// prompt. A line is sent only when it waits for one, and its reply is all that it prints until it
// waits again or ends. The reply to "0 0" must be cooler, so its other words are the prompt's.
#pragma once

#include "../game.hpp"

namespace tourney::huckle_buckle {

class HiderProtocol {
 public:
  static sdk::ProtocolInfo info() {
    return {"hider",
            "one game at a terminal: reads a start `x y`, then moves `a b`; says hotter, cooler "
            "or correct",
            TOURNEY_TERMINAL | TOURNEY_ONE_ROUND | TOURNEY_WANTS_PAUSES | TOURNEY_ANY_EXIT};
  }
  static sdk::Turn seats(const Game& game);

  HiderProtocol(const Game& game, const sdk::Line& line) : game_(game), out_(line.out) {}

  void your_turn() const;
  std::optional<sdk::Move> read(sdk::Input& input);
  std::string spell(sdk::Move move) const;
  void finish(sdk::Input& /*farewell*/) const {}

 private:
  std::optional<Answer> answer_to_move(const std::string& reply, bool ended);

  const Game& game_;
  sdk::Writer out_;
  bool past_banner_ = false;
  std::vector<Answer> prompt_;  // the words that every reply holds beside its answer
};

}  // namespace tourney::huckle_buckle
