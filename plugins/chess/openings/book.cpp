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
  bool has_finished_game = false;
  while (const char* start = read_opening(lines, game)) {
    if (game.ending() == Ending::none) {
      offsets_.push_back(start - text_.data());
    } else if (game.played().empty()) {
      lines.refuse("the game is already over in this opening");
    } else {
      has_finished_game = true;  // Books of named openings hold a few short mates.
    }
  }
  if (!offsets_.empty()) return;
  throw sdk::Illegal(has_finished_game
                         ? "all its games are over; the setting book_plies can cut them short"
                         : "it holds no opening");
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
