// Finds the moves that divide a set of cells most evenly into hotter and cooler.
#pragma once

#include <cstdint>
#include <vector>

#include "../cells.hpp"

namespace tourney::huckle_buckle {

// Moving anywhere in the disc round a treasure that just fails to reach the seeker is hotter. So
// stacking the discs of all the cells counts the hotter ones for every move at once, at the cost of
// a disc's outline per cell rather than of the whole room.
class Splitter {
 public:
  explicit Splitter(Room room);

  // The move that leaves the fewest cells at worst. Of equals, one that may be correct, and
  // then the nearest to the cells.
  Cell best(Cell from, const Cells& cells);

  // Up to `count` different good moves, beginning with the best.
  Cells shortlist(Cell from, const Cells& cells, std::size_t count);

 private:
  using Count = std::int16_t;

  void survey(Cell from, const Cells& cells);
  void add_disc(Cell centre, int distance);
  int remoteness(Cell move) const;

  Room room_;
  Cells sample_;              // the cells, or an even spread of them if there are very many
  std::vector<Count> edges_;  // where discs begin and end in each column; then their sums
  std::vector<Count> left_;   // by move: how many of the sample it leaves at worst
  Cells equals_;
};

}  // namespace tourney::huckle_buckle
