// The greedy choice that the simple strategies share.
#pragma once

#include <bit>
#include <limits>

#include <tourney/games/knockout.hpp>
#include <tourney/values.hpp>

namespace tourney::knockout {

// The legal move whose target cell has the highest `worth`; the first of equals.
template <class Worth>
sdk::Move best_move(const View& view, const Worth& worth) {
  sdk::Move best = std::countr_zero(view.moves);
  if (std::has_single_bit(view.moves)) return best;
  int highest = std::numeric_limits<int>::min();
  for (std::uint32_t left = view.moves; left != 0; left &= left - 1) {
    const int move = std::countr_zero(left);
    const int value = worth(view.me + view.step[move]);
    best = value > highest ? move : best;
    highest = value > highest ? value : highest;
  }
  return best;
}

// From 0 to 5: the fewer free neighbours the higher, but a dead end is lowest.
inline int snugness(const View& view, int cell) {
  const int neighbours = view.free_neighbours(cell);
  return neighbours == 0 ? 0 : 6 - neighbours;
}

}  // namespace tourney::knockout
