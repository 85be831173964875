// Positions as text, in FEN and EPD, and the positions in which a game can start.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <tourney/games/chess.hpp>

namespace tourney::chess {

// By side, then by Piece.
inline constexpr std::array<std::string_view, 2> piece_letters{"PNBRQK", "pnbrqk"};

// Text that is no position or no legal move. The message gives the cause.
struct BadNotation : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string square_name(Square square);
// `no_square` if the text names none.
Square square_named(std::string_view name);

// Reads FEN, X-FEN, Shredder-FEN or EPD. It throws BadNotation unless play can go on by the rules.
Position parse_fen(std::string_view text, bool chess960);

// X-FEN names a castling rook's file only where K or Q would mislead, so it is also plain FEN.
// Shredder-FEN always names the file.
enum class FenStyle : std::uint8_t { x_fen, shredder };
std::string fen_of(const Position& position, FenStyle style = FenStyle::x_fen);

inline constexpr unsigned standard_start = 518;
// By Scharnagl's numbering, from 0 to 959.
Position start_position(unsigned number = standard_start);
bool is_standard_start(const Position& position);

}  // namespace tourney::chess
