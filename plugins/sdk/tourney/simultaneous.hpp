// The bookkeeping of a simultaneous turn, whose moves reach a game one call at a time.
#pragma once

#include <array>
#include <optional>

#include "values.hpp"

namespace tourney::sdk {

// Seats 0 to count - 1.
constexpr Turn first_seats(unsigned count) { return turn_of(count) - 1; }
constexpr bool includes(Turn seats, unsigned seat) { return (seats & turn_of(seat)) != 0; }

class Simultaneous {
 public:
  // Starts a turn for these seats, and returns them.
  Turn open(Turn seats) {
    moves_ = {};
    return waiting_ = seats;
  }
  // Notes a move, or with none a forfeit. True once every seat is in: resolve the turn then, and
  // until then return `waiting()`.
  bool take(unsigned seat, std::optional<Move> move) {
    moves_.at(seat) = move;
    waiting_ &= ~turn_of(seat);
    return waiting_ == 0;
  }
  Turn waiting() const { return waiting_; }
  // Empty for a seat that forfeited or was not on move.
  std::optional<Move> operator[](unsigned seat) const { return moves_.at(seat); }

 private:
  Turn waiting_ = 0;
  std::array<std::optional<Move>, TOURNEY_MAX_SEATS> moves_;
};

}  // namespace tourney::sdk
