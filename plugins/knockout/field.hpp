// The position of one round, laid out as the view that strategies read.
#pragma once

#include <cstdlib>
#include <cstring>
#include <vector>

#include <tourney/games/knockout.hpp>
#include <tourney/values.hpp>

namespace tourney::knockout {

inline constexpr int max_n = 100;

class Field {
 public:
  // Throws unless n is even and in range.
  explicit Field(int n);

  const View& view() const { return view_; }
  sdk::Bytes bytes() const { return {&view_, sizeof view_ + empty_field_.size()}; }
  Hex start(unsigned seat) const { return {seat == 0 ? -view_.n / 2 : view_.n / 2, 0}; }

  void reset() {
    std::memcpy(cells_.data(), empty_field_.data(), empty_field_.size());
    place(view_.index_of(start(0)), view_.index_of(start(1)), 0);
  }

  void block(int cell) { cells_[cell] = Cell::blocked; }

  void place(int mover, int other, unsigned ply) {
    block(other);
    block(mover);
    view_.me = mover;
    view_.opponent = other;
    view_.ply = ply;
    view_.moves = view_.exits(mover);
  }

  // Makes a legal move and passes the turn. A cell is blocked from the moment it is entered.
  void advance(sdk::Move move) {
    const int target = view_.me + view_.step[move];
    const int next = view_.opponent;
    // A move seldom changes the other player's exits. Reading them first lets the processor work
    // on both players' moves at once.
    view_.moves = view_.exits(next);
    block(target);
    if (are_neighbours(target, next)) [[unlikely]]
      view_.moves = view_.exits(next);
    view_.me = next;
    view_.opponent = target;
    ++view_.ply;
  }

 private:
  bool are_neighbours(int cell, int other) const {
    const int gap = std::abs(cell - other);
    return gap == 1 || gap == view_.stride || gap == view_.stride - 1;
  }

  static constexpr int max_stride = 2 * max_n + 3;

  alignas(16) View view_;
  std::array<Cell, max_stride * max_stride> cells_{};  // must follow view_ directly
  std::vector<Cell> empty_field_;
};

}  // namespace tourney::knockout
