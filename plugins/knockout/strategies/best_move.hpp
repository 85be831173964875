// Picks the legal move with the best score. The simple strategies share this.
#pragma once

#include <bit>
#include <limits>

#include <tourney/games/knockout.hpp>
#include <tourney/values.hpp>

namespace tourney::knockout {

// The legal move whose target cell has the highest `score`. A tie goes to the first move.
template <class Score>
sdk::Move best_move(const View& view, const Score& score) {
  sdk::Move best = std::countr_zero(view.moves);
  if (std::has_single_bit(view.moves)) return best;
  auto highest = std::numeric_limits<decltype(score(0))>::lowest();
  for (std::uint32_t left = view.moves; left != 0; left &= left - 1) {
    const int move = std::countr_zero(left);
    const auto value = score(view.me + view.step[move]);
    best = value > highest ? move : best;
    highest = value > highest ? value : highest;
  }
  return best;
}

// From 0 to 5. A cell with fewer free neighbours scores higher, but a dead end scores 0.
inline int wall_hugging_score(const View& view, int cell) {
  const int neighbours = view.free_neighbours(cell);
  return neighbours == 0 ? 0 : 6 - neighbours;
}

}  // namespace tourney::knockout
