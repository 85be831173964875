#include "openings.hpp"

#include "../fen.hpp"

namespace tourney::chess {
namespace {

constexpr unsigned chess960_starts = 960;

}  // namespace

Openings::Openings(const sdk::Values& settings)
    : options_{settings.boolean("chess960"),
               static_cast<std::size_t>(settings.integer("book_plies"))},
      is_in_order_(settings.text("order") == "sequential"),
      random_plies_(settings.integer("random_plies")) {}

std::size_t Openings::distinct_starts() const {
  if (random_plies_ != 0) return 0;
  if (book_) return book_->distinct_positions();
  return options_.chess960 ? chess960_starts : 1;
}

std::string Openings::excerpt(const sdk::Round& round) const {
  if (!book_) throw std::logic_error("no book was loaded");
  const std::size_t index = is_in_order_ ? round.case_index % book_->size()
                                         : sdk::Random(~round.seed).below(book_->size());
  Game game;
  book_->set_up(index, game);
  const Position& first = game.first_position();
  // Equal openings get one number, so that equal games have equal replays.
  std::string text = std::to_string(book_->first_like(index) + 1) +
                     (is_standard_start(first) ? "" : ' ' + fen_of(first)) + '\n';
  for (const Game::Played& played : game.played()) text += static_cast<char>(played.choice.index);
  return text;
}

void Openings::restore(std::string_view excerpt) try {
  const std::size_t line_end = excerpt.find('\n');
  std::string_view line = excerpt.substr(0, line_end);
  const std::int64_t number = integer_in(take_word(line)).value_or(0);
  if (line_end == std::string_view::npos || number < 1) throw BadNotation("it has no number");
  restored_.start(line.empty() ? start_position() : parse_fen(line, options_.chess960));
  for (const unsigned char index : excerpt.substr(line_end + 1)) {
    if (index >= restored_.legal().size()) throw BadNotation("a move is not legal");
    restored_.play({index});
  }
  if (restored_.ending() != Ending::none) throw BadNotation("the game is already over");
  number_ = number;
} catch (const BadNotation& mistake) {
  throw sdk::Illegal(std::string("its opening is wrong: ") + mistake.what());
}

void Openings::set_up(const sdk::Round& round, Game& game) const {
  sdk::Random random(round.seed);
  if (number_ != 0) {
    game = restored_;
  } else {
    game.start(start_position(options_.chess960 ? random.below(chess960_starts) : standard_start));
  }
  add_random_plies(random, game);
}

// It stops short of a move that would end the game.
void Openings::add_random_plies(sdk::Random& random, Game& game) const {
  for (std::int64_t ply = 0; ply < random_plies_; ++ply) {
    game.play({random.below(game.legal().size())});
    if (game.ending() != Ending::none) return game.take_back();
  }
}

}  // namespace tourney::chess
