// The player for a library inside the worker. It never gets a verdict: it throws IsolationNeeded.
#pragma once

#include <tourney/random.h>

#include "loader/strategy.hpp"
#include "players/player.hpp"

namespace tourney::players {

// Final and inline, so that a round between such libraries needs no virtual calls.
class LibraryPlayer final : public Player {
 public:
  LibraryPlayer(GameInstance& game, loader::Strategy& strategy, const SeatContext& context,
                const RoundClocks& clocks)
      : game_(game),
        strategy_(strategy),
        clocks_(clocks),
        heartbeat_(context.heartbeat),
        seat_(context.seat),
        key_(seat_key(context.request.key, context.seat)) {}

  const loader::Strategy& strategy() const { return strategy_; }

  void begin(std::uint64_t case_index) override {
    call_library(
        [&] { return strategy_.begin(seat_, tourney_seat_seed(key_, case_index), case_index); });
  }
  bool choose(Move& move, SeatRow&) override {
    if (!clocks_.all().empty()) call_library([&] { return strategy_.tell_clocks(clocks_.all()); });
    const std::string_view view = game_.view(seat_);
    call_library([&] { return strategy_.choose(view, move); });
    return true;
  }
  void end(SeatRow&, std::vector<MetricRow>& metrics) override {
    if (strategy_.has_metrics()) call_library([&] { return strategy_.report(seat_, metrics); });
  }

 private:
  // The watchdog charges the game's next call to this seat too. At worst, that isolates it
  // needlessly.
  template <class Call>
  void call_library(const Call& call) {
    heartbeat_.beat(Activity::seat, seat_);
    if (!call()) [[unlikely]]
      fail();
  }
  [[noreturn, gnu::noinline]] void fail() const { throw IsolationNeeded("a library failed"); }

  GameInstance& game_;
  loader::Strategy& strategy_;
  const RoundClocks& clocks_;  // only rivals have one
  Heartbeat& heartbeat_;
  unsigned seat_;
  std::uint64_t key_;
};

}  // namespace tourney::players
