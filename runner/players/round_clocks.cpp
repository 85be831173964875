#include "players/round_clocks.hpp"

#include <algorithm>

namespace tourney::players {

void RoundClocks::add_seat(const Limits& limits) {
  controls_[seats_] = limits.time_control;
  any_timed_ = any_timed_ || limits.time_control;
  reset(seats_++);
}

void RoundClocks::reset(unsigned seat) {
  if (const std::optional<TimeControl>& control = controls_[seat])
    clocks_[seat] = {control->bank.count(), control->increment.count(), control->moves, 1};
}

void RoundClocks::charge(unsigned seat, Duration time) {
  constexpr Duration most = std::chrono::years(100);  // so that the sum cannot overflow
  const std::optional<TimeControl>& control = controls_[seat];
  if (!control) return;
  tourney_clock& clock = clocks_[seat];
  Duration left = std::max(Duration{}, Duration(clock.left_ns) - time) + control->increment;
  if (control->moves != 0 && --clock.moves_to_go == 0) {
    clock.moves_to_go = control->moves;
    left += control->bank;
  }
  clock.left_ns = std::min(left, most).count();
}

}  // namespace tourney::players
