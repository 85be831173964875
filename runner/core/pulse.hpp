// How a worker tells its watchdog what it is doing, at the cost of one store.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "core/limits.hpp"

namespace tourney {

// `seat` plus a seat's number: a library in this process is on move.
enum class Activity : std::uint8_t { waiting, game, starting, seat };

// Written by one thread. A mark is a count of changes, above eight bits of Activity.
class Pulse {
 public:
  void beat(Activity activity, unsigned seat = 0) {
    const std::uint64_t next = (mark.load(std::memory_order_relaxed) | 255U) + 1;
    mark.store(next + static_cast<unsigned>(activity) + seat, std::memory_order_relaxed);
  }
  void next_round() {
    rounds.store(rounds.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    beat(Activity::game);
  }

  // Of the libraries in this process; Duration::max() for no limit.
  struct SeatLimits {
    std::atomic<Duration> move{Duration::max()};
    std::atomic<Duration> round{Duration::max()};
    std::atomic<Duration> span{Duration::max()};
  };

  std::atomic<std::uint64_t> mark{0};
  std::atomic<std::uint64_t> rounds{0};
  std::atomic<std::uint64_t> spans{0};
  std::array<SeatLimits, 8> limits;
  std::atomic<Duration> startup{Duration::max()};
  std::atomic<std::uint64_t> memory{0};      // the least of their limits; 0 if there are none
  std::atomic<bool> watches_threads{false};  // an entrant's library plays here, and has rivals
};

}  // namespace tourney
