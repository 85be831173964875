// Chooses how each case starts: from a book, from one of the 960 positions, or by random moves.
#pragma once

#include "book.hpp"

namespace tourney::chess {

class Openings {
 public:
  explicit Openings(const sdk::Values& settings);

  void load(std::string_view text) { book_.emplace(text, options_); }
  // The size of a book that is played in order, and otherwise 0.
  std::size_t listed() const { return book_ && is_in_order_ ? book_->size() : 0; }
  // 0 if random plies make them too many to count.
  std::size_t distinct_starts() const;
  // The round's opening, for its replay: "NUMBER FEN\n", and then a byte for each move.
  std::string excerpt(const sdk::Round& round) const;
  void restore(std::string_view excerpt);

  void set_up(const sdk::Round& round, Game& game) const;
  // The first place of the restored opening's position in the book, from 1; 0 without a book.
  std::int64_t number() const { return number_; }

 private:
  void add_random_plies(sdk::Random& random, Game& game) const;

  BookOptions options_;
  bool is_in_order_;
  std::int64_t random_plies_;
  std::optional<Book> book_;
  std::int64_t number_ = 0;
  Game restored_;
};

}  // namespace tourney::chess
