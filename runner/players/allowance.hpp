// Holds one process tree to its limits.
//
// Walking /proc costs several exchanges, so the tree is sampled only every few milliseconds. A move
// shorter than that cannot break a limit by more, and is charged its wall time. Doubt always
// favours the player.
#pragma once

#include <optional>

#include "core/records.hpp"
#include "process/child.hpp"

namespace tourney {

class Allowance {
 public:
  Allowance(const Limits& limits, Child& child);

  void begin_move(Clock::time_point now);
  // When `check` should next be called, while a move is awaited.
  Clock::time_point due() const { return due_; }
  std::optional<Fault> check(Clock::time_point now);
  std::optional<Fault> end_move(Clock::time_point now);
  // The round's usage so far.
  Usage end_round();

  const TreeSample& last_sample() const { return sample_; }
  Duration move_cpu() const { return move_.cpu; }
  // Time in this move for which it has been asleep rather than computing or waiting for a core.
  Duration move_idle() const { return move_.idle; }

 private:
  struct Spent {
    Duration cpu{};
    Duration idle{};
  };
  void take_sample(Clock::time_point now);
  std::optional<Fault> measure(Clock::time_point now, bool awaited);
  std::optional<Fault> verdict() const;

  Limits limits_;
  Child& child_;
  Duration tick_;

  TreeSample sample_;
  Duration own_cpu_at_sample_{};
  Clock::time_point sampled_;
  Clock::time_point due_;
  Duration unsampled_moves_{};  // wall time of the moves ended since

  bool first_move_ = true;
  Clock::time_point move_began_;
  Duration cpu_before_move_{};
  Duration cpu_before_round_{};
  Spent move_;
  Spent forgiven_;  // start-up, in the first round
  Duration round_idle_{};
  Duration process_idle_{};
  Duration longest_move_{};
};

}  // namespace tourney
