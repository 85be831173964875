// What only a run of games can show about a hider: that it really hides, and not always in one
// place.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "checker.hpp"

namespace tourney::huckle_buckle {

// A game that ended with "correct".
struct Finding {
  Cell treasure;
  int guesses;
  Metrics metrics;
};

// Entries often seed themselves with time(0), and many games fit in one second.
void wait_for_the_next_second();

class Trial {
 public:
  // Each of the two tests of chance fails a hider that hides uniformly less often than this.
  static constexpr double false_failure = 1e-12;

  Trial(Room room, unsigned games, std::function<void()> wait = wait_for_the_next_second)
      : room_(room), games_(games), wait_(std::move(wait)) {}

  // Throws Illegal to fail the hider. After the last game, returns what was and was not shown.
  std::string weigh(const Finding& finding);

 private:
  bool too_lucky(unsigned lucky) const;
  bool waited_enough() const;
  std::string summary() const;

  Room room_;
  unsigned games_;
  std::function<void()> wait_;
  unsigned played_ = 0;
  unsigned lucky_ = 0;
  unsigned waits_ = 0;
  bool start_hit_ = false;
  Metrics metrics_ = Metrics().set();
  std::set<sdk::Move> treasures_;
};

}  // namespace tourney::huckle_buckle
