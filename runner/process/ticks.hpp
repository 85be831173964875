// The pace of the threads that watch a worker and its players.
#pragma once

#include <thread>

#include "core/limits.hpp"

namespace tourney::process {

// Sleeps until the next multiple of `period`. Threads that do so wake together, and so interrupt
// the players once between them.
inline void sleep_until_tick(Duration period) {
  std::this_thread::sleep_for(period - Clock::now().time_since_epoch() % period);
}

}  // namespace tourney::process
