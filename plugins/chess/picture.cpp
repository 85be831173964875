// Shows the board to people, as characters and as shapes.
#include "fen.hpp"
#include "rules.hpp"

namespace tourney::chess {
namespace {

constexpr double border = 0.4;

sdk::Point corner_of(Square square) { return {border + file_of(square), 7.0 - rank_of(square)}; }

void draw_squares(const sdk::Canvas& canvas) {
  constexpr unsigned grey = TOURNEY_INK_SEAT_PALE + 7;
  for (Square square = 0; square < 64; ++square) {
    const bool is_dark = (dark_squares & bit(square)) != 0;
    canvas.box({is_dark ? grey : unsigned{TOURNEY_INK_FLOOR}}, corner_of(square), 1, 1);
  }
  for (int line = 0; line < 8; ++line) {
    const std::string name = square_name(square_at(line, line));
    canvas.label({TOURNEY_INK_TEXT}, {border + line + 0.5, 8 + border / 2}, 0.28,
                 name.substr(0, 1).c_str());
    canvas.label({TOURNEY_INK_TEXT}, {border / 2, 7.5 - line}, 0.28, name.substr(1).c_str());
  }
}

}  // namespace

std::string Rules::position_text() const {
  const Position& position = game_.position();
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    text += {static_cast<char>('1' + rank), ' '};
    for (Square square = square_at(0, rank); rank_of(square) == rank; ++square) {
      const bool is_empty = (position.occupied() & bit(square)) == 0;
      text += ' ';
      text += is_empty ? '.' : piece_letters[position.side_at(square)][position.piece_at(square)];
    }
    text += '\n';
  }
  text += "   a b c d e f g h\n" + fen_of(position) + '\n';
  return ending_ == Ending::none ? text : text + ending_text() + '\n';
}

void Rules::draw(const sdk::Canvas& canvas) const {
  // U+FE0E keeps browsers from drawing the black pawn as an emoji.
  static constexpr std::array<std::array<const char*, 6>, 2> figures{
      {{"♙", "♘", "♗", "♖", "♕", "♔"}, {"♟\uFE0E", "♞", "♝", "♜", "♛", "♚"}}};
  canvas.extent(8 + border, 8 + border);
  canvas.legend(TOURNEY_INK_HINT, "the last move");
  draw_squares(canvas);
  if (!game_.played().empty()) {
    const auto& [before, last, choice] = game_.played().back();
    const Square to = before.is_castling(last) ? castled_king(last) : last.to;
    canvas.box({TOURNEY_INK_HINT, 1}, corner_of(last.from), 1, 1);
    canvas.box({TOURNEY_INK_HINT, 1}, corner_of(to), 1, 1);
  }
  const Position& position = game_.position();
  for_each_square(position.occupied(), [&](Square square) {
    const unsigned side = position.side_at(square);
    const sdk::Point corner = corner_of(square);
    canvas.label({TOURNEY_INK_SEAT + side, 2}, {corner.x + 0.5, corner.y + 0.55}, 0.9,
                 figures[side][position.piece_at(square)]);
  });
}

}  // namespace tourney::chess
