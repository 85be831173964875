// What the stored rounds show about two entrants: the evidence, and the verdict on it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "stats/pair_verdict.hpp"

namespace tourney::analysis {

enum class ComparisonKind : std::uint8_t { head_to_head, common_opponent, solo };

// A value and its interval, if the data allow an interval.
struct Estimate {
  double value = 0;
  std::optional<stats::Interval> interval;
};

// The figure that a verdict rests on. Two equal entrants have a share of one half, or a lead of 0.
enum class Figure : std::uint8_t {
  share_of_points,
  share_of_seeds,
  lead_in_points,  // a difference between two shares
  lead_in_score,
  lead_in_percent,  // 0.01 for a geometric mean that is 1% apart
};

struct Finding {
  std::array<std::int64_t, 2> versions{};
  std::array<std::string, 2> names;
  ComparisonKind kind = ComparisonKind::head_to_head;
  bool by_scores = false;  // see stats::PairedScoring
  Strings opponents;       // the common opponents
  stats::VerdictRule rule;
  stats::PairEvidence evidence;
  std::size_t distinct_games = 0;  // up to DistinctGames::max_counted for each pairing
  bool repeats_one_game = false;   // every seed gave the same games, so nothing is decided
  bool is_partial = false;         // later seeds are stored, but were not read
  std::uint64_t fixed_inputs = 0;  // how many there are; 0 if the cases come from seeds
  std::optional<std::uint64_t> listed_cases;     // before some were picked
  std::optional<std::uint64_t> distinct_starts;  // that the cases are drawn from
  stats::PairVerdict verdict;

  // Sets `verdict` from the rest.
  void decide();
  // The side that did better on these seeds, whether or not that is clear.
  std::optional<std::size_t> ahead() const;
  // The side that a sentence or a plot is about. The order of the two does not change it.
  std::size_t subject() const { return ahead().value_or(names[0] <= names[1] ? 0 : 1); }
  Figure figure() const;
  // The figure for one side, with an interval that is valid at any stopping point.
  Estimate estimate(std::size_t side) const;
  // A side's mean by the objective, as a score or as a share of the best.
  double objective_score(std::size_t side) const;
};

}  // namespace tourney::analysis
