// Calls a function every 2 ms, for as long as the object lives. All tasks share one thread, because
// each wake-up of a thread takes the core from a player.
#pragma once

#include <functional>

namespace tourney::players {

class PeriodicTask {
 public:
  explicit PeriodicTask(std::function<void()> call);
  PeriodicTask(const PeriodicTask&) = delete;
  PeriodicTask& operator=(const PeriodicTask&) = delete;
  // Waits for a call that has begun.
  ~PeriodicTask();

 private:
  std::function<void()> call_;
};

}  // namespace tourney::players
