// The rules. The one seat is the seeker, against a table that hides the treasure, or with
// role=hider it is the hider, against the checker.
#pragma once

#include <optional>
#include <vector>

#include <tourney/game.hpp>

#include "cells.hpp"
#include "checker/trial.hpp"

namespace tourney::huckle_buckle {

class Game {
 public:
  static sdk::GameInfo info();
  explicit Game(const sdk::Setup& setup);

  unsigned move_bits() const;
  sdk::Turn begin(const sdk::Round& round);
  const View& view(unsigned /*seat*/) const { return checking_ ? checker_.guess() : latest(); }
  sdk::Turn play(unsigned seat, sdk::Move move);
  sdk::Turn forfeit(unsigned seat);
  void result(sdk::Result& result) const;

  void metrics(const sdk::Meter& meter) const;
  void conditions(sdk::Conditions& conditions) const;
  std::string rule(unsigned index, unsigned count);

  // In picture.cpp.
  std::string move_text(unsigned seat, sdk::Move move) const;
  std::string position_text();
  void draw(const sdk::Canvas& canvas);

  Room room() const { return room_; }
  bool checking() const { return checking_; }
  const Checker& checker() const { return checker_; }
  const View& latest() const { return history_.back(); }
  bool found() const { return latest().answer == Answer::correct; }
  bool capped() const { return !checking_ && !found() && latest().guesses == cap_; }

 private:
  void seek(sdk::Move move);
  Answer evade(View guess);
  const Cells& possible();
  std::optional<Cell> known_treasure();

  enum class Hider : std::uint8_t { uniform, exhaustive, adversarial };

  Room room_;
  int cap_;
  Hider hider_ = Hider::uniform;
  bool checking_;

  std::vector<View> history_;  // the empty view, then each answered guess
  Cell treasure_;              // unless checking or adversarial
  // Worked out only on demand, from the first `narrowed_` entries of the history.
  Cells possible_;
  std::size_t narrowed_ = 0;

  Checker checker_;
  std::optional<Trial> trial_;
};

}  // namespace tourney::huckle_buckle
