// A player that dies of SIGKILL or SIGTERM may have been killed by a person or by the kernel. So
// its rounds are played again, and it is blamed only if it keeps dying there.
#pragma once

#include <cstdint>
#include <map>

#include "core/records.hpp"

namespace tourney {

class KillDoubt {
 public:
  // Whether the newest round of `records` holds such a death, not yet seen often enough.
  bool asks_for_replay(const Records& records) {
    if (settled_) return false;
    const std::uint64_t index = records.rounds.back().index;
    for (auto row = records.seats.rbegin(); row != records.seats.rend() && row->index == index;
         ++row) {
      if (!row->evidence || !is_outside_signal(row->evidence->signal)) continue;
      settled_ = ++deaths_[index] > most_in_one_round || ++replays_ > most_in_all;
      return !settled_;
    }
    return false;
  }

 private:
  static constexpr unsigned most_in_one_round = 8;
  static constexpr unsigned most_in_all = 50;
  std::map<std::uint64_t, unsigned> deaths_;
  unsigned replays_ = 0;
  bool settled_ = false;
};

}  // namespace tourney
