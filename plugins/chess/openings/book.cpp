#include "book.hpp"

#include <algorithm>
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

// As for a repetition, the move counters make no difference.
std::uint64_t hash_of(const Position& position) {
  std::uint64_t hash = 0;
  const auto add = [&](std::uint64_t part) { hash = sdk::Random(hash ^ part).next(); };
  for (const Bitboard squares : position.pieces) add(squares);
  add(position.sides[white]);
  add(position.castling_rooks);
  add(position.turn);
  add(position.en_passant);
  return hash;
}

}  // namespace

Book::Book(std::string_view text, const BookOptions& options)
    : text_(text), options_(options), is_epd_(starts_with_board(text)) {
  BookLines lines(text_);
  Game game;
  bool has_finished_game = false;
  std::vector<HashAndIndex> openings;
  while (const char* start = read_opening(lines, game)) {
    if (game.ending() == Ending::none) {
      openings.emplace_back(hash_of(game.position()), offsets_.size());
      offsets_.push_back(start - text_.data());
    } else if (game.played().empty()) {
      lines.refuse("the game is already over in this opening");
    } else {
      has_finished_game = true;  // Books of named openings hold a few short mates.
    }
  }
  group_by_position(std::move(openings));
  if (!offsets_.empty()) return;
  throw sdk::Illegal(has_finished_game
                         ? "all its games are over; the setting book_plies can cut them short"
                         : "it holds no opening");
}

void Book::group_by_position(std::vector<HashAndIndex> openings) {
  std::ranges::sort(openings);
  first_like_.resize(openings.size());
  const HashAndIndex* first = nullptr;
  for (const HashAndIndex& opening : openings) {
    if (first == nullptr || first->first != opening.first) {
      first = &opening;
      ++distinct_positions_;
    }
    first_like_[opening.second] = first->second;
  }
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
