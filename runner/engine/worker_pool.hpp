// Plays work units on this machine, in worker processes that can serve one run after another.
#pragma once

#include <vector>

#include "core/tournament.hpp"
#include "engine/machine_check.hpp"
#include "engine/work_source.hpp"

namespace tourney::engine {

// How many workers play the tournament: `jobs`, or if that is 0, as many as the cores allow.
unsigned worker_count(const Tournament& tournament, unsigned jobs);

struct Worker;

class WorkerPool {
 public:
  // A worker is started when it first gets work, and again after it dies.
  explicit WorkerPool(unsigned size);
  ~WorkerPool();

  // Returns when the source is finished. Throws Interrupted on Ctrl-C, and Failure if the game
  // itself keeps failing. Either way, busy workers are killed and idle ones stay for the next call.
  void play(WorkSource& source);

 private:
  std::vector<Worker> workers_;
  MachineCheck machine_;
};

}  // namespace tourney::engine
