// One game against a hider that is on trial. The checker does not know the treasure: it keeps the
// cells that agree with every answer, under each metric, and picks guesses that expose mistakes.
#pragma once

#include <array>
#include <bitset>
#include <optional>

#include "../cells.hpp"

namespace tourney::huckle_buckle {

using Metrics = std::bitset<3>;  // by Metric

class Checker {
 public:
  // The start, "0 0" and the first real move. Those two cells are drawn blind, so whatever a hider
  // does, they find its treasure with a chance of 2 / area.
  static constexpr int blind_guesses = 3;

  void begin(Room room, std::uint64_t seed);

  // The guess that awaits an answer, and how it is put: a start is a step from (0, 0).
  const View& guess() const { return guess_; }
  Step step() const { return step_; }

  // Throws Illegal if no treasure fits. Otherwise goes on to the next guess, unless it is correct.
  void accept(Answer answer);

  Metrics fitting() const;
  const Cells& possible() const { return possible_; }  // under any metric

 private:
  std::string objection(Answer answer) const;
  Cell next_cell();
  std::optional<Cell> narrowing_cell();
  Cell trial_cell(Cell treasure);
  Cell any_cell();
  Cell equally_far(Cell pivot);
  std::int64_t roundabout(std::int64_t shortest);

  sdk::Random random_;
  View guess_{};
  Step step_;
  std::array<Cells, 3> by_metric_;
  Cells possible_;
  int trials_ = 0;
};

}  // namespace tourney::huckle_buckle
