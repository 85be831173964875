// Sets of squares as 64-bit words, and the squares that each piece attacks.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace tourney::chess {

// a1 is 0, b1 is 1, and h8 is 63.
using Square = int;
using Bitboard = std::uint64_t;

inline constexpr Square no_square = 64;
inline constexpr Bitboard dark_squares = 0xAA55AA55AA55AA55;

constexpr int file_of(Square square) { return square & 7; }
constexpr int rank_of(Square square) { return square >> 3; }
constexpr Square square_at(int file, int rank) { return 8 * rank + file; }
constexpr Bitboard bit(Square square) { return Bitboard{1} << square; }
constexpr Bitboard whole_rank(int rank) { return Bitboard{0xFF} << (8 * rank); }
constexpr Square lowest(Bitboard squares) { return std::countr_zero(squares); }
constexpr Square highest(Bitboard squares) { return 63 - std::countl_zero(squares); }

// Two squares of one rank, and those between them.
constexpr Bitboard span(Square one, Square other) {
  return ((bit(one) - 1) ^ (bit(other) - 1)) | bit(one) | bit(other);
}

template <class Visit>
constexpr void for_each_square(Bitboard squares, const Visit& visit) {
  for (; squares != 0; squares &= squares - 1) visit(lowest(squares));
}

struct Offset {
  int files;
  int ranks;
};

// The first four lead to higher squares. The even ones are a rook's, and the odd ones a bishop's.
inline constexpr std::array<Offset, 8> directions{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

using SquareTable = std::array<Bitboard, 64>;

// From each square, those that up to `steps` of one offset reach.
template <std::size_t count>
constexpr SquareTable reach_table(const std::array<Offset, count>& offsets, int steps = 1) {
  SquareTable table{};
  for (Square from = 0; from < 64; ++from) {
    for (const Offset offset : offsets) {
      for (int step = 1; step <= steps; ++step) {
        const int file = file_of(from) + step * offset.files;
        const int rank = rank_of(from) + step * offset.ranks;
        if (file >= 0 && file < 8 && rank >= 0 && rank < 8) {
          table[from] |= bit(square_at(file, rank));
        }
      }
    }
  }
  return table;
}

inline constexpr SquareTable king_attacks = reach_table(directions);
inline constexpr SquareTable knight_attacks =
    reach_table<8>({{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}});
// By the pawn's side.
inline constexpr std::array<SquareTable, 2> pawn_attacks{reach_table<2>({{{-1, 1}, {1, 1}}}),
                                                         reach_table<2>({{{-1, -1}, {1, -1}}})};
inline constexpr std::array<SquareTable, 8> rays = [] {
  std::array<SquareTable, 8> tables{};
  for (int way = 0; way < 8; ++way) tables[way] = reach_table<1>({directions[way]}, 7);
  return tables;
}();

// The squares in one direction, up to and including the first that is occupied.
constexpr Bitboard slide(int direction, Square from, Bitboard occupied) {
  const Bitboard ray = rays[direction][from];
  // With no piece in the way, a corner stands in: nothing lies beyond it.
  const Square stop =
      direction < 4 ? lowest((ray & occupied) | bit(63)) : highest((ray & occupied) | bit(0));
  return ray ^ rays[direction][stop];
}

constexpr Bitboard rook_attacks(Square from, Bitboard occupied) {
  return slide(0, from, occupied) | slide(2, from, occupied) | slide(4, from, occupied) |
         slide(6, from, occupied);
}

constexpr Bitboard bishop_attacks(Square from, Bitboard occupied) {
  return slide(1, from, occupied) | slide(3, from, occupied) | slide(5, from, occupied) |
         slide(7, from, occupied);
}

}  // namespace tourney::chess
