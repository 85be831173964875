// Compares two versions on the seeds that both played.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "analysis/matchup.hpp"
#include "analysis/measurements.hpp"
#include "analysis/slice.hpp"

namespace tourney::analysis {

// One entrant's totals, over all compared rounds or over those in one seat.
struct Performance {
  std::uint64_t rounds = 0;
  std::uint64_t points = 0;
  std::uint64_t points_at_stake = 0;  // 0 when solo
  FaultCounts faults;
  stats::Moments score;
  stats::Moments cpu_ms;  // for each round in which it was measured
  Peaks peaks;

  void add(const Performance& other);
  std::optional<double> share() const;
};

struct ComparedEntrant {
  Performance overall;
  std::vector<Performance> by_seat;
};

// The first move at which two rounds differ.
struct FirstDivergence {
  std::uint32_t ply = 0;  // from 1; in a referee's log, the line
  std::optional<unsigned> seat;
  std::array<std::string, 2> moves;  // in the game's words
};

// A seed on which the two entrants had different results.
struct SeedDifference {
  std::uint64_t case_index = 0;
  std::uint64_t seed = 0;
  std::array<std::optional<double>, 2> results;  // shares of points, or scores; none for a fault
  // The id of a round in which each had the same seat. Head to head without swapping, the ids are
  // equal.
  std::array<std::int64_t, 2> rounds{};
  // These are set by add_divergences.
  std::optional<FirstDivergence> divergence;
  std::string case_name;
};

struct Comparison : Finding {
  std::string title;  // "n=20"; empty unless it is one group of several
  std::array<ComparedEntrant, 2> entrants;
  std::optional<StopSettings> sprt;         // if one tested the first entrant; with its error rates
  stats::Moments score_difference;          // first minus second, on seeds where both have a score
  std::vector<SeedDifference> differences;  // largest first
  std::vector<stats::PairEvidence> history;  // after more and more seeds; at most 200
  Strings notes;
  std::vector<Comparison> groups;  // of --by

  // The seat that clearly gets more points than some other seat, if there is one.
  std::optional<unsigned> favoured_seat() const;
  // Of both entrants together.
  Performance in_seat(unsigned seat) const;
  stats::SprtResult sprt_result() const;
  // "SPRT: pass. ..."; empty without an SPRT.
  std::string sprt_sentence() const;
  // How many seeds gave the first entrant 0, 0.5, 1, 1.5 and 2 points, such as "3, 9, 20, 11, 5".
  // Empty unless each seed is a pair of rounds between the two.
  std::string pair_counts() const;
  // The first entrant's lead, if the two met and their results vary.
  std::optional<double> normalized_elo() const;
};

struct CompareOptions {
  std::uint64_t max_cases = std::numeric_limits<std::uint64_t>::max();  // later cases are ignored
  std::size_t max_differences = 5;
  bool keep_history = false;
  SliceOptions slice;
};

// Reads each round once, in bounded memory.
Comparison compare(const db::Reader& reader, const Matchup& matchup, const CompareOptions& options);

}  // namespace tourney::analysis
