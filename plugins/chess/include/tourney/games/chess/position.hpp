// A position of chess or Chess960, and how a move changes it.
#pragma once

#include "bitboards.hpp"

namespace tourney::chess {

// These are also the seats.
inline constexpr unsigned white = 0;
inline constexpr unsigned black = 1;

enum Piece : std::uint8_t { pawn, knight, bishop, rook, queen, king };

constexpr int back_rank(unsigned side) { return side == white ? 0 : 7; }
constexpr int forward(unsigned side) { return side == white ? 8 : -8; }

// A move on the board. In castling, the king moves to the square of its own rook.
struct Ply {
  std::uint8_t from = 0;
  std::uint8_t to = 0;
  Piece promotion = pawn;  // a pawn stands for none

  bool operator==(const Ply&) const = default;
};

// Where the two pieces stand after castling.
constexpr Square castled_king(Ply ply) {
  return square_at(ply.to > ply.from ? 6 : 2, rank_of(ply.from));
}
constexpr Square castled_rook(Ply ply) {
  return square_at(ply.to > ply.from ? 5 : 3, rank_of(ply.from));
}

struct Position {
  std::array<Bitboard, 2> sides{};
  std::array<Bitboard, 6> pieces{};
  Bitboard castling_rooks = 0;
  std::uint16_t turn = white;
  std::uint16_t en_passant = no_square;  // set only if such a capture is legal
  std::uint16_t quiet_plies = 0;         // since a capture or a pawn's move
  std::uint16_t move_number = 1;

  Bitboard occupied() const { return sides[white] | sides[black]; }
  Bitboard of(unsigned side, Piece piece) const { return sides[side] & pieces[piece]; }
  Square king_of(unsigned side) const { return lowest(of(side, king)); }
  // The square must be occupied.
  Piece piece_at(Square square) const {
    unsigned piece = pawn;
    while (piece < king && (pieces[piece] & bit(square)) == 0) ++piece;
    return static_cast<Piece>(piece);
  }
  unsigned side_at(Square square) const { return (sides[black] >> square) & 1U; }

  // The pieces of `side` that would attack the square, if just `filled` were occupied.
  Bitboard attackers(unsigned side, Square square, Bitboard filled) const {
    return sides[side] & filled &
           ((pawn_attacks[side ^ 1U][square] & pieces[pawn]) |
            (knight_attacks[square] & pieces[knight]) | (king_attacks[square] & pieces[king]) |
            (bishop_attacks(square, filled) & (pieces[bishop] | pieces[queen])) |
            (rook_attacks(square, filled) & (pieces[rook] | pieces[queen])));
  }
  bool is_checked(unsigned side) const {
    return attackers(side ^ 1U, king_of(side), occupied()) != 0;
  }

  // The pawns that may capture on `square`, over which the other side's pawn has just passed.
  Bitboard en_passant_capturers(Square square) const {
    const unsigned them = turn ^ 1U;
    Bitboard legal = 0;
    for_each_square(pawn_attacks[them][square] & of(turn, pawn), [&](Square from) {
      const Bitboard filled = occupied() ^ bit(from) ^ bit(square) ^ bit(square - forward(turn));
      if (attackers(them, king_of(turn), filled) == 0) legal |= bit(from);
    });
    return legal;
  }

  bool is_castling(Ply ply) const { return (sides[turn] & bit(ply.to)) != 0; }
  bool is_capture(Ply ply) const {
    return (sides[turn ^ 1U] & bit(ply.to)) != 0 ||
           (ply.to == en_passant && (pieces[pawn] & bit(ply.from)) != 0);
  }

  // Whether the two count as the same for the rule of repetition.
  bool repeats(const Position& other) const {
    return sides[white] == other.sides[white] && sides[black] == other.sides[black] &&
           pieces == other.pieces && castling_rooks == other.castling_rooks && turn == other.turn &&
           en_passant == other.en_passant;
  }

  // Whether the pieces cannot give mate: at most one knight, or only bishops on one colour.
  bool lacks_material() const {
    if ((pieces[pawn] | pieces[rook] | pieces[queen]) != 0) return false;
    if (pieces[knight] != 0) return std::has_single_bit(pieces[knight] | pieces[bishop]);
    return (pieces[bishop] & dark_squares) == 0 || (pieces[bishop] & ~dark_squares) == 0;
  }

  // Puts the piece on an empty square, or takes it off its own.
  void toggle(unsigned side, Piece piece, Square square) {
    sides[side] ^= bit(square);
    pieces[piece] ^= bit(square);
  }

  // The move must be legal.
  Position after(Ply ply) const {
    Position next = *this;
    const Piece piece = piece_at(ply.from);
    const bool captures = is_capture(ply);
    next.toggle(turn, piece, ply.from);
    if (is_castling(ply)) {
      next.toggle(turn, rook, ply.to);
      next.toggle(turn, king, castled_king(ply));
      next.toggle(turn, rook, castled_rook(ply));
    } else {
      const Square victim = ply.to == en_passant ? ply.to - forward(turn) : ply.to;
      if (captures) next.toggle(turn ^ 1U, piece_at(victim), victim);
      next.toggle(turn, ply.promotion == pawn ? piece : ply.promotion, ply.to);
    }
    next.castling_rooks &= ~(bit(ply.from) | bit(ply.to));
    if (piece == king) next.castling_rooks &= ~whole_rank(back_rank(turn));
    next.quiet_plies = piece == pawn || captures ? 0 : quiet_plies + 1;
    next.move_number += turn;
    next.turn ^= 1U;
    const Square passed = ply.from + forward(turn);
    const bool is_double_step = piece == pawn && ply.to == passed + forward(turn);
    next.en_passant = is_double_step && next.en_passant_capturers(passed) != 0 ? passed : no_square;
    return next;
  }
};

}  // namespace tourney::chess
