#include "notation.hpp"

#include "text.hpp"

namespace tourney::chess {
namespace {

// As much of the origin as tells the move from those of the same kind of piece to the same square.
std::string origin_text(const Position& position, Ply ply) {
  bool has_rival = false;
  bool shares_file = false;
  bool shares_rank = false;
  for (const Ply other : LegalMoves(position)) {
    if (other.to != ply.to || other.from == ply.from) continue;
    if (position.piece_at(other.from) != position.piece_at(ply.from)) continue;
    has_rival = true;
    shares_file = shares_file || file_of(other.from) == file_of(ply.from);
    shares_rank = shares_rank || rank_of(other.from) == rank_of(ply.from);
  }
  if (!has_rival) return "";
  if (!shares_file) return square_name(ply.from).substr(0, 1);
  return square_name(ply.from).substr(shares_rank ? 0 : 1);
}

std::string san_without_check(const Position& position, Ply ply) {
  if (position.is_castling(ply)) return ply.to > ply.from ? "O-O" : "O-O-O";
  const Piece piece = position.piece_at(ply.from);
  std::string text;
  if (piece != pawn) text = piece_letters[white][piece] + origin_text(position, ply);
  if (position.is_capture(ply)) {
    if (piece == pawn) text += square_name(ply.from)[0];
    text += 'x';
  }
  text += square_name(ply.to);
  if (ply.promotion != pawn) text += {'=', piece_letters[white][ply.promotion]};
  return text;
}

std::optional<Piece> piece_named(char letter, unsigned side) {
  const std::size_t piece = piece_letters[side].find(letter);
  return piece == std::string_view::npos ? std::nullopt : std::optional(static_cast<Piece>(piece));
}

// What a SAN text says about its move.
class SanPattern {
 public:
  explicit SanPattern(std::string_view text) {
    if (text.ends_with("e.p.")) text.remove_suffix(4);
    std::string core;
    for (const char letter : text) {
      if (std::string_view("x:-=+#!?").find(letter) != std::string_view::npos) continue;
      core += letter == '0' || letter == 'o' ? 'O' : letter;
    }
    if (core == "OO" || core == "OOO") {
      castles_short_ = core.size() == 2;
      return;
    }
    if (core.size() < 2) return;
    if (const auto promotion = piece_named(lower(core.back()), black)) {
      promotion_ = *promotion;
      core.pop_back();
    }
    if (core.size() < 2) return;
    to_ = square_named(std::string_view(core).substr(core.size() - 2));
    origin_ = core.substr(0, core.size() - 2);
    piece_ = piece_named(core[0], white);
    if (piece_) origin_.erase(0, 1);
    if (!piece_ && origin_.size() < 2) piece_ = pawn;
  }

  bool matches(const Position& position, Ply ply) const {
    if (position.is_castling(ply)) return castles_short_ == (ply.to > ply.from);
    if (ply.to != to_ || ply.promotion != promotion_) return false;
    if (piece_ && position.piece_at(ply.from) != *piece_) return false;
    if (piece_ == pawn && origin_.empty()) return !position.is_capture(ply);
    return square_name(ply.from).find(origin_) != std::string::npos;
  }

 private:
  std::optional<bool> castles_short_;
  std::optional<Piece> piece_;
  std::string origin_;
  Square to_ = no_square;
  Piece promotion_ = pawn;
};

}  // namespace

std::string san_of(const Position& position, Ply ply) {
  std::string text = san_without_check(position, ply);
  const Position next = position.after(ply);
  if (next.is_checked(next.turn)) text += LegalMoves(next).empty() ? '#' : '+';
  return text;
}

unsigned parse_san(const Position& position, const LegalMoves& legal, std::string_view text) {
  const SanPattern pattern(text);
  std::optional<unsigned> found;
  for (unsigned index = 0; index < legal.size(); ++index) {
    if (!pattern.matches(position, legal[index])) continue;
    if (found) throw BadNotation(quote(text) + " fits more than one move in " + fen_of(position));
    found = index;
  }
  if (!found) found = parse_coordinates(position, legal, text, false);
  if (!found) throw BadNotation(quote(text) + " is not a legal move in " + fen_of(position));
  return *found;
}

std::string coordinates_of(const Position& position, Ply ply, bool chess960) {
  const Square to = position.is_castling(ply) && !chess960 ? castled_king(ply) : ply.to;
  std::string text = square_name(ply.from) + square_name(to);
  if (ply.promotion != pawn) text += piece_letters[black][ply.promotion];
  return text;
}

std::optional<unsigned> parse_coordinates(const Position& position, const LegalMoves& legal,
                                          std::string_view text, bool chess960) {
  if (text.size() != 4 && text.size() != 5) return std::nullopt;
  const Square from = square_named(text.substr(0, 2));
  const Square to = square_named(text.substr(2, 2));
  const auto promotion = text.size() == 5 ? piece_named(lower(text[4]), black) : pawn;
  for (unsigned index = 0; index < legal.size(); ++index) {
    const Ply ply = legal[index];
    if (ply.from != from || ply.promotion != promotion) continue;
    if (ply.to == to || (!chess960 && position.is_castling(ply) && castled_king(ply) == to)) {
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace tourney::chess
