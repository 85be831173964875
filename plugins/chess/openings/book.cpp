#include "book.hpp"

#include <utility>

#include "../fen.hpp"

namespace tourney::chess {
namespace {

// Passes blank lines and comments. Returns false at the end of the book.
bool skip_to_opening(BookLines& lines) {
  while (lines.rest.empty() || lines.rest[0] == '#' || lines.rest[0] == ';') {
    if (!lines.next()) return false;
  }
  return true;
}

bool starts_with_board(std::string_view text) {
  BookLines lines(text);
  skip_to_opening(lines);
  const std::string_view word = take_word(lines.rest);
  return word.find('/') != std::string_view::npos &&
         word.find_first_of("[{%.") == std::string_view::npos;
}

}  // namespace

Book::Book(std::string_view text, const BookOptions& options)
    : text_(text), options_(options), is_epd_(starts_with_board(text)) {
  BookLines lines(text_);
  Game game;
  while (const char* start = read_opening(lines, game)) {
    if (game.ending() != Ending::none) {
      lines.refuse(std::string("the game is already over in this opening") +
                   (game.played().empty() ? "" : "; the setting book_plies can cut it short"));
    }
    offsets_.push_back(start - text_.data());
  }
  if (offsets_.empty()) throw sdk::Illegal("it holds no opening");
}

void Book::set_up(std::size_t index, Game& game) const {
  BookLines lines(std::string_view(text_).substr(offsets_.at(index)));
  read_opening(lines, game);
}

const char* Book::read_opening(BookLines& lines, Game& game) const try {
  if (!skip_to_opening(lines)) return nullptr;
  if (!is_epd_) return read_pgn_game(lines, options_, game);
  const std::string_view line = std::exchange(lines.rest, {});
  game.start(parse_fen(line, options_.chess960));
  return line.data();
} catch (const BadNotation& mistake) {
  lines.refuse(mistake.what());
}

}  // namespace tourney::chess
