// A strategy in the worker's own process. It never has a fault, only a Suspicion.
#pragma once

#include <tourney/random.h>

#include "loader/strategy.hpp"
#include "players/player.hpp"

namespace tourney {

// Final and inline, so that a table of libraries alone is refereed without virtual calls.
class LibraryPlayer final : public Player {
 public:
  LibraryPlayer(GameTable& table, Strategy& strategy, const Sitting& sitting)
      : table_(table),
        strategy_(strategy),
        pulse_(sitting.pulse),
        seat_(sitting.seat),
        key_(seat_key(sitting.batch.key, sitting.seat)) {}

  const Strategy& strategy() const { return strategy_; }

  void begin(std::uint64_t case_index) override {
    watched(
        [&] { return strategy_.begin(seat_, tourney_seat_seed(key_, case_index), case_index); });
  }
  bool choose(Move& move, SeatRow&) override {
    const std::string_view view = table_.view(seat_);
    watched([&] { return strategy_.choose(view, move); });
    return true;
  }
  void tell(unsigned, unsigned, Move) override {}
  void end(SeatRow&, std::vector<MetricRow>& metrics) override {
    if (strategy_.has_metrics()) watched([&] { return strategy_.report(seat_, metrics); });
  }

 private:
  // The game's next call is watched as part of this one, which can only raise a false suspicion.
  template <class Call>
  void watched(const Call& call) {
    pulse_.beat(Activity::seat, seat_);
    if (!call()) [[unlikely]]
      suspect();
  }
  [[noreturn, gnu::noinline]] void suspect() const { throw Suspicion("a library failed"); }

  GameTable& table_;
  Strategy& strategy_;
  Pulse& pulse_;
  unsigned seat_;
  std::uint64_t key_;
};

}  // namespace tourney
