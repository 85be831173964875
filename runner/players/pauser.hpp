// Stops a player (SIGSTOP) that computes while its rivals move.
//
// Stopping and continuing a process costs more than a fast move. So we only watch a player until we
// first see it compute between its moves, and from then on stop it after each move. A thread does
// the watching, because the main thread may be busy with a rival library's long move.
#pragma once

#include <sys/types.h>

#include <mutex>
#include <vector>

#include "core/limits.hpp"
#include "players/periodic_task.hpp"

namespace tourney::players {

// Create it during the player's first move, and destroy it before the process is reaped.
class Pauser {
 public:
  explicit Pauser(pid_t pid);

  // Lets the player run. Returns the CPU time that it used while it should have been stopped, as it
  // can with a timer that sends SIGCONT.
  Duration begin_move(Clock::time_point now);
  void end_move(Clock::time_point now);

 private:
  struct Member {
    pid_t pid;
    Duration cpu;  // at the last reading
  };
  void watch();
  void set_members(const std::vector<pid_t>& pids);
  Duration read_cpu();
  void count_off_turn(Clock::time_point now);
  void stop();
  void signal_members(int signal) const;

  const pid_t pid_;
  std::mutex mutex_;
  std::vector<Member> members_;
  Clock::time_point listed_{};
  bool on_move_ = true;
  Clock::time_point since_ = Clock::now();  // the last move's start or end, or the last reading
  Duration unmeasured_moves_{};             // wall time of the moves since the last reading
  Duration off_turn_cpu_{};
  bool must_pause_ = false;
  bool stopped_ = false;
  PeriodicTask watching_;  // last, because it uses the others
};

}  // namespace tourney::players
