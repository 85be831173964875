// The rules of chess as the SDK wants them. Seat 0 is White.
#pragma once

#include <tourney/game.hpp>

#include "adjudicator.hpp"
#include "openings/openings.hpp"
#include "protocols/search_limits.hpp"

namespace tourney::chess {

inline constexpr std::array<const char*, 2> side_names{"White", "Black"};

class Rules {
 public:
  static sdk::GameInfo info();
  explicit Rules(const sdk::Setup& setup);

  void load(std::string_view /*setting*/, std::string_view bytes) { openings_.load(bytes); }
  std::string excerpt(const sdk::Round& round) const { return openings_.excerpt(round); }
  void restore(std::string_view excerpt) { openings_.restore(excerpt); }
  std::uint64_t listed_cases() const { return openings_.listed(); }
  std::uint64_t distinct_starts() const { return openings_.distinct_starts(); }
  unsigned batch_limit() const { return search_limits_.games_in_a_few_seconds(); }

  static unsigned move_bits() { return Choice::bits; }
  sdk::Turn begin(const sdk::Round& round);
  const View& view(unsigned seat);
  sdk::Turn play(unsigned seat, sdk::Move move);
  sdk::Turn forfeit(unsigned seat);
  void result(sdk::Result& result) const;
  void metrics(const sdk::Meter& meter) const;
  std::string move_text(unsigned seat, sdk::Move move) const;

  // These two are in picture.cpp, and the third is in pgn_writer.cpp.
  std::string position_text() const;
  void draw(const sdk::Canvas& canvas) const;
  std::string export_round(std::string_view format, const sdk::Record& record) const;

  const Game& game() const { return game_; }
  bool is_chess960() const { return is_chess960_; }
  const SearchLimits& search_limits() const { return search_limits_; }
  Ending ending() const { return ending_; }
  // The legal move that a packed Choice names. It throws sdk::Illegal if there is none.
  Ply ply_of(sdk::Move move) const;

 private:
  std::optional<unsigned> loser() const;
  bool is_adjudicated() const;
  std::string ending_text() const;

  bool is_chess960_;
  SearchLimits search_limits_;
  Openings openings_;
  Adjudicator adjudicator_;
  Game game_;
  std::size_t opening_plies_ = 0;
  Ending ending_ = Ending::none;
  View view_{};
};

}  // namespace tourney::chess
