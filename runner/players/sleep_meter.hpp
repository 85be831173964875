// Measures how long a player slept in a move, more exactly than samples can.
//
// Samples miss the start and the end of a sleep. The scheduler's totals do not: sleep is the wall
// time in which the player did not run, and neither it nor we waited for a core. But they leave out
// ended threads, and a virtual machine's pauses. So they may only add a little to what samples saw.
// Reading them is slow, so we begin when the player is first seen asleep. Most players never are.
#pragma once

#include <optional>

#include "process/tree_usage.hpp"

namespace tourney::players {

class SleepMeter {
 public:
  explicit SleepMeter(pid_t root) : root_(root) {}

  // `cpu` is always that of the whole tree, since it started.
  void begin_move(Duration cpu);
  void note_asleep() { is_sleeper_ = true; }
  // `off_core` is the move's wall time less its computing, and `seen` the sleep that samples saw.
  Duration sleep_in_move(Duration cpu, Duration off_core, Duration seen) const;

 private:
  struct Reading {
    Duration core_waits;  // the player's and ours
    Duration ended_cpu;   // of the player's threads that have ended
    bool is_known;
  };
  Reading read(Duration cpu) const;

  pid_t root_;
  bool is_sleeper_ = false;
  std::optional<Reading> before_;
};

}  // namespace tourney::players
