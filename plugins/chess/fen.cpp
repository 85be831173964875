#include "fen.hpp"

#include "text.hpp"

namespace tourney::chess {
namespace {

// 6 * side + piece, or -1.
constexpr std::array<std::int8_t, 256> piece_codes = [] {
  std::array<std::int8_t, 256> codes{};
  codes.fill(-1);
  for (std::int8_t code = 0; code < 12; ++code) codes[piece_letters[code / 6][code % 6]] = code;
  return codes;
}();

void read_board(std::string_view board, Position& position) {
  int rank = 7;
  int file = 0;
  for (const char& letter : board) {
    const auto code = piece_codes[static_cast<unsigned char>(letter)];
    if (letter == '/' && file == 8 && rank > 0) {
      --rank;
      file = 0;
    } else if (letter >= '1' && letter <= '8') {
      file += letter - '0';
    } else if (code < 0 && letter != '/') {
      throw BadNotation(quote({&letter, 1}) + " is not a piece");
    } else if (code >= 0 && file < 8) {
      position.toggle(code / 6, static_cast<Piece>(code % 6), square_at(file++, rank));
    } else {
      rank = -1;
      break;
    }
  }
  if (rank != 0 || file != 8) throw BadNotation("the board must have 8 ranks of 8 squares");
}

// This also keeps the number of legal moves within a LegalMoves.
void check_pieces(const Position& position) {
  if ((position.pieces[pawn] & (whole_rank(0) | whole_rank(7))) != 0) {
    throw BadNotation("a pawn stands on the first or last rank");
  }
  for (const unsigned side : {white, black}) {
    const auto count = [&](Piece piece) { return std::popcount(position.of(side, piece)); };
    if (count(king) != 1) throw BadNotation("each side must have one king");
    int pawns = count(pawn) + std::max(count(queen) - 1, 0);
    for (const Piece piece : {knight, bishop, rook}) pawns += std::max(count(piece) - 2, 0);
    if (pawns > 8) throw BadNotation("a side has more pieces than promotions could give it");
  }
  if (position.is_checked(position.turn ^ 1U)) {
    throw BadNotation("the side that is not to move is in check");
  }
}

// The back rank on one side of the king.
Bitboard wing(const Position& position, unsigned side, bool is_kings_wing) {
  return rays[is_kings_wing ? 0 : 4][position.king_of(side)] & whole_rank(back_rank(side));
}

Bitboard outer_rook(const Position& position, unsigned side, bool is_kings_wing) {
  const Bitboard rooks = position.of(side, rook) & wing(position, side, is_kings_wing);
  return rooks == 0 ? 0 : bit(is_kings_wing ? highest(rooks) : lowest(rooks));
}

void read_castling_right(char letter, bool chess960, Position& position) {
  const char name = lower(letter);
  const unsigned side = name == letter ? black : white;
  const auto refuse = [&](const char* cause) {
    throw BadNotation("the castling right " + quote({&letter, 1}) + cause);
  };
  const bool names_file = name >= 'a' && name <= 'h';
  if (!names_file && name != 'k' && name != 'q') refuse(" is not K, Q or a file's letter");
  const Square home = position.king_of(side);
  const Bitboard corner =
      names_file ? bit(square_at(name - 'a', back_rank(side))) & position.of(side, rook)
                 : outer_rook(position, side, name == 'k');
  if (corner == 0 || rank_of(home) != back_rank(side)) refuse(" has no king and rook in place");
  if ((position.castling_rooks & ~corner & wing(position, side, lowest(corner) > home)) != 0) {
    refuse(" is the second on that side of the king");
  }
  if (!chess960 && (file_of(home) != 4 || file_of(lowest(corner)) % 7 != 0)) {
    refuse(" is possible only with the setting chess960=true");
  }
  position.castling_rooks |= corner;
}

void read_en_passant(std::string_view name, Position& position) {
  if (name == "-") return;
  const Square square = square_named(name);
  const int step = forward(position.turn);
  if (rank_of(square) != (position.turn == white ? 5 : 2) ||
      (position.of(position.turn ^ 1U, pawn) & bit(square - step)) == 0 ||
      (position.occupied() & (bit(square) | bit(square + step))) != 0) {
    throw BadNotation(quote(name) + " is not \"-\" or a square that a pawn has just passed");
  }
  if (position.en_passant_capturers(square) != 0) position.en_passant = square;
}

std::string_view without_semicolon(std::string_view word) { return word.substr(0, word.find(';')); }

// FEN has two numbers here. EPD has operations, of which `hmvc` and `fmvn` give the same.
void read_counters(std::string_view rest, Position& position) {
  const auto take_counter = [](std::string_view& text, std::uint16_t& counter) {
    const auto number = integer_in(without_semicolon(take_word(text)));
    if (!number) return false;
    if (*number < 0 || *number > 9999) throw BadNotation("a move counter must be from 0 to 9999");
    counter = static_cast<std::uint16_t>(*number);
    return true;
  };
  if (std::string_view numbers = rest; take_counter(numbers, position.quiet_plies)) {
    take_counter(numbers, position.move_number);
  }
  while (!rest.empty()) {
    std::string_view operation = without_semicolon(rest);
    rest.remove_prefix(std::min(operation.size() + 1, rest.size()));
    const std::string_view code = take_word(operation);
    if (code == "hmvc") take_counter(operation, position.quiet_plies);
    if (code == "fmvn") take_counter(operation, position.move_number);
  }
  if (position.move_number == 0) position.move_number = 1;
}

std::string board_text(const Position& position) {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) {
      const Square square = square_at(file, rank);
      if ((position.occupied() & bit(square)) != 0) {
        text += piece_letters[position.side_at(square)][position.piece_at(square)];
      } else if (file > 0 && is_digit(text.back())) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    if (rank > 0) text += '/';
  }
  return text;
}

std::string castling_text(const Position& position, FenStyle style) {
  std::string text;
  for (const unsigned side : {white, black}) {
    for (const bool is_kings_wing : {true, false}) {
      const Bitboard corner = position.castling_rooks & wing(position, side, is_kings_wing);
      if (corner == 0) continue;
      const bool names_file =
          style == FenStyle::shredder || corner != outer_rook(position, side, is_kings_wing);
      const char letter = names_file ? "ABCDEFGH"[file_of(lowest(corner))] : "QK"[is_kings_wing];
      text += side == white ? letter : lower(letter);
    }
  }
  return text.empty() ? "-" : text;
}

}  // namespace

std::string square_name(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

Square square_named(std::string_view name) {
  if (name.size() != 2) return no_square;
  const int file = lower(name[0]) - 'a';
  const int rank = name[1] - '1';
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? square_at(file, rank) : no_square;
}

Position parse_fen(std::string_view text, bool chess960) {
  Position position;
  read_board(take_word(text), position);
  const std::string_view turn = take_word(text);
  const std::string_view castling = take_word(text);
  const std::string_view en_passant = without_semicolon(take_word(text));
  if (en_passant.empty()) {
    throw BadNotation("expected the side to move, the castling rights and the en passant square");
  }
  if (turn.size() != 1 || (lower(turn[0]) != 'w' && lower(turn[0]) != 'b')) {
    throw BadNotation("the side to move must be w or b, not " + quote(turn));
  }
  position.turn = lower(turn[0]) == 'w' ? white : black;
  check_pieces(position);
  if (castling != "-") {
    for (const char letter : castling) read_castling_right(letter, chess960, position);
  }
  read_en_passant(en_passant, position);
  read_counters(text, position);
  return position;
}

std::string fen_of(const Position& position, FenStyle style) {
  return board_text(position) + (position.turn == white ? " w " : " b ") +
         castling_text(position, style) + ' ' +
         (position.en_passant == no_square ? "-" : square_name(position.en_passant)) + ' ' +
         std::to_string(position.quiet_plies) + ' ' + std::to_string(position.move_number);
}

Position start_position(unsigned number) {
  Position position;
  const auto place = [&](Piece piece, int file) {
    for (const unsigned side : {white, black}) {
      const Square square = square_at(file, back_rank(side));
      position.toggle(side, piece, square);
      position.toggle(side, pawn, square + forward(side));
    }
  };
  const auto free_file = [&](unsigned skipped) {
    Bitboard free = whole_rank(0) & ~position.occupied();
    for (; skipped > 0; --skipped) free &= free - 1;
    return lowest(free);
  };
  place(bishop, static_cast<int>(number % 4 * 2 + 1));
  place(bishop, static_cast<int>(number / 4 % 4 * 2));
  place(queen, free_file(number / 16 % 6));
  // The knights take one of the ten pairs among the five files that are left.
  unsigned pair = number / 96;
  unsigned first = 0;
  for (; pair >= 4 - first; ++first) pair -= 4 - first;
  place(knight, free_file(first));
  place(knight, free_file(first + pair));
  for (const Piece piece : {rook, king, rook}) place(piece, free_file(0));
  position.castling_rooks = position.pieces[rook];
  return position;
}

bool is_standard_start(const Position& position) {
  static const Position standard = start_position();
  return position.repeats(standard) && position.quiet_plies == 0 && position.move_number == 1;
}

}  // namespace tourney::chess
