// The seats' clocks in one round: what is left of each bank, as the players are told it.
#pragma once

#include <tourney/abilities.h>

#include <array>
#include <optional>
#include <span>

#include "core/limits.hpp"
#include "core/records.hpp"

namespace tourney::players {

class RoundClocks {
 public:
  // Call it for each seat in turn.
  void add_seat(const Limits& limits);
  // Gives the seat its full bank, for a new round.
  void reset(unsigned seat);
  // Takes a move's time from the seat's bank, and adds what the move earns.
  void charge(unsigned seat, Duration time);

  // Nothing if the seat has no clock.
  std::optional<Duration> left(unsigned seat) const {
    return controls_[seat] ? std::optional(Duration(clocks_[seat].left_ns)) : std::nullopt;
  }
  // One for each seat, or none if no seat has a clock.
  std::span<const tourney_clock> all() const { return {clocks_.data(), any_timed_ ? seats_ : 0}; }

 private:
  std::array<std::optional<TimeControl>, max_seats> controls_;
  std::array<tourney_clock, max_seats> clocks_{};
  unsigned seats_ = 0;
  bool any_timed_ = false;
};

}  // namespace tourney::players
