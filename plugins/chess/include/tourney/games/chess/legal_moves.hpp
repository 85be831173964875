// Lists a position's legal moves. Replays hold places in this list, so its order must not change.
#pragma once

#include "position.hpp"

namespace tourney::chess {

class LegalMoves {
 public:
  LegalMoves() = default;
  explicit LegalMoves(const Position& position) { list(position); }

  unsigned size() const { return count_; }
  bool empty() const { return count_ == 0; }
  Ply operator[](unsigned index) const { return plies_[index]; }
  const Ply* begin() const { return plies_.data(); }
  const Ply* end() const { return plies_.data() + count_; }
  Ply* begin() { return plies_.data(); }
  Ply* end() { return plies_.data() + count_; }

  void list(const Position& position) {
    count_ = 0;
    const unsigned us = position.turn;
    const Bitboard occupied = position.occupied();
    const KingSafety safety(position);
    const auto add_moves_of = [&](Piece piece, const auto& reach) {
      for_each_square(position.of(us, piece), [&](Square from) {
        const Bitboard targets = reach(from) & ~position.sides[us] & safety.allowed(from);
        for_each_square(targets, [&](Square to) {
          if (piece != pawn || rank_of(to) != back_rank(us ^ 1U)) return add(from, to);
          for (const Piece promotion : {queen, rook, bishop, knight}) add(from, to, promotion);
        });
      });
    };
    add_moves_of(pawn, [&](Square from) { return pawn_reach(position, from); });
    add_moves_of(knight, [](Square from) { return knight_attacks[from]; });
    add_moves_of(bishop, [&](Square from) { return bishop_attacks(from, occupied); });
    add_moves_of(rook, [&](Square from) { return rook_attacks(from, occupied); });
    add_moves_of(queen, [&](Square from) {
      return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    });
    const Square home = position.king_of(us);
    for_each_square(king_attacks[home] & ~position.sides[us], [&](Square to) {
      if (position.attackers(us ^ 1U, to, occupied ^ bit(home)) == 0) add(home, to);
    });
    if (position.en_passant != no_square) {
      for_each_square(position.en_passant_capturers(position.en_passant),
                      [&](Square from) { add(from, position.en_passant); });
    }
    if (!safety.is_checked()) add_castling(position);
  }

 private:
  // Where the other pieces may go without leaving their king in check.
  class KingSafety {
   public:
    explicit KingSafety(const Position& position) {
      const unsigned us = position.turn;
      const unsigned them = us ^ 1U;
      const Square home = position.king_of(us);
      for_each_square((knight_attacks[home] & position.of(them, knight)) |
                          (pawn_attacks[us][home] & position.of(them, pawn)),
                      [&](Square checker) { answers_ &= bit(checker); });
      for (int direction = 0; direction < 8; ++direction) {
        const Bitboard line = slide(direction, home, position.sides[them]);
        const Piece slider = direction % 2 == 0 ? rook : bishop;
        if ((line & (position.of(them, slider) | position.of(them, queen))) == 0) continue;
        const Bitboard shields = line & position.sides[us];
        if (shields == 0) answers_ &= line;
        if (!std::has_single_bit(shields)) continue;
        pinned_ |= shields;
        pin_lines_[direction] = line;
      }
    }

    bool is_checked() const { return answers_ != ~Bitboard{0}; }
    Bitboard allowed(Square from) const {
      if ((pinned_ & bit(from)) == 0) return answers_;
      int direction = 0;
      while ((pin_lines_[direction] & bit(from)) == 0) ++direction;
      return answers_ & pin_lines_[direction];
    }

   private:
    Bitboard answers_ = ~Bitboard{0};  // the squares that end every check
    Bitboard pinned_ = 0;
    std::array<Bitboard, 8> pin_lines_{};
  };

  static Bitboard pawn_reach(const Position& position, Square from) {
    const unsigned us = position.turn;
    const Bitboard free = ~position.occupied();
    Bitboard steps = bit(from + forward(us)) & free;
    if (steps != 0 && rank_of(from - forward(us)) == back_rank(us)) {
      steps |= bit(from + 2 * forward(us)) & free;
    }
    return steps | (pawn_attacks[us][from] & position.sides[us ^ 1U]);
  }

  static Ply ply_of(Square from, Square to, Piece promotion = pawn) {
    return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to), promotion};
  }
  void add(Square from, Square to, Piece promotion = pawn) {
    plies_[count_++] = ply_of(from, to, promotion);
  }

  void add_castling(const Position& position) {
    const Square home = position.king_of(position.turn);
    for_each_square(position.castling_rooks & position.sides[position.turn], [&](Square corner) {
      const Ply ply = ply_of(home, corner);
      const Bitboard others = position.occupied() ^ bit(home) ^ bit(corner);
      const Bitboard kings_path = span(home, castled_king(ply));
      bool is_legal = (others & (kings_path | span(corner, castled_rook(ply)))) == 0;
      for_each_square(kings_path, [&](Square square) {
        is_legal = is_legal && position.attackers(position.turn ^ 1U, square, others) == 0;
      });
      if (is_legal) add(home, corner);
    });
  }

  std::uint32_t count_ = 0;
  std::array<Ply, 256> plies_;  // no position that a game can reach has more than 218
};

}  // namespace tourney::chess
