// Light cycles: all riders move at once and leave a wall behind them; the last one riding wins.
// This header is all that a library strategy needs.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <tourney/simultaneous.hpp>

namespace tourney::light_cycles {

inline constexpr const char* game_name = "light-cycles";
inline constexpr int largest_size = 40;

// (0, 0) is the top left.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;
  bool operator==(const Cell&) const = default;
};

// A move is an index into these.
inline constexpr std::array<std::string_view, 4> directions{"up", "right", "down", "left"};

inline Cell beside(Cell cell, sdk::Move move) {
  return {cell.x + (move == 1) - (move == 3), cell.y + (move == 2) - (move == 0)};
}

struct View {
  std::int32_t size = 0;
  std::uint32_t seats = 0;
  sdk::Turn riding = 0;         // a bit per seat
  std::array<Cell, 4> heads{};  // a rider that has crashed stays on its last cell
  // By y, then x: '.' is free, '#' a wall, 'a' to 'd' a seat's trail, its head included.
  std::array<std::array<char, largest_size>, largest_size> cells{};

  char at(Cell cell) const { return cells[cell.y][cell.x]; }
  bool free(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size && cell.y < size && at(cell) == '.';
  }
};

}  // namespace tourney::light_cycles
