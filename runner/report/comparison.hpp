// Whether one version is better than another, as plain values.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "report/legs.hpp"
#include "report/slice.hpp"
#include "stats/classical.hpp"
#include "stats/decision.hpp"

namespace tourney {

// One of the two, in the rounds compared, or in those of one seat.
struct Performance {
  std::uint64_t rounds = 0;
  std::uint64_t points = 0;
  std::uint64_t points_at_stake = 0;  // 0 when solo
  std::map<Verdict, std::uint64_t> faults;
  Moments score;
  Moments cpu_ms;  // of a round; this and the next two only where measured
  std::optional<Duration> longest_move;
  std::optional<std::uint64_t> memory_kib;

  std::optional<double> share() const;
  std::uint64_t fault_count() const;
};

struct Contender {
  std::int64_t version = 0;
  std::string name;
  Performance overall;
  std::vector<Performance> by_seat;
};

// The first move at which two rounds differ.
struct Parting {
  std::uint32_t ply = 0;  // from 1; in a referee's log, the line
  std::optional<unsigned> seat;
  std::array<std::string, 2> moves;  // in the game's words
};

// A seed on which they differ.
struct Difference {
  std::uint64_t case_index = 0;
  std::uint64_t seed = 0;
  std::array<std::optional<double>, 2>
      results;  // shares of the points, or scores; none for a fault
  // The first's round and the second's, in the same seat. Head to head without swapping, they are
  // one round.
  std::array<std::int64_t, 2> rounds{};
  std::optional<Parting> parting;  // see parting.hpp
};

struct EvidencePoint {
  std::uint64_t seeds = 0;
  std::uint64_t rounds = 0;
  double score = 0;
  Interval interval;
  std::optional<double> llr;  // under the SPRT
};

struct Comparison {
  GroupKey group;
  std::string title;  // "n=20"; empty unless it is one group of several
  Footing footing = Footing::head_to_head;
  bool by_scores = false;              // a seed goes to the better score, rather than by points
  std::vector<std::string> opponents;  // the common ones
  std::array<Contender, 2> contenders;
  std::uint64_t rounds = 0;  // the two's together

  // The first's score on each seed. Above one half, it is the better. Head to head it is its share
  // of the points; otherwise see stats/cases.hpp.
  Sample sample;
  Stop stop;                // with this comparison's share of the error rates
  Interval interval{0, 1};  // for the sample's mean: valid whenever the run was stopped
  std::optional<double> llr;
  Decision decision = Decision::open;
  std::optional<std::size_t> better;  // into `contenders`
  Moments score_difference;           // the first's less the second's, on seeds where both have one
  std::size_t distinct_games = 0;     // counted up to Variety::most_counted in each pairing
  bool repeats = false;               // every seed gave the same games, so nothing is claimed

  std::vector<Difference> differences;  // largest first
  std::vector<EvidencePoint> growth;    // at most 200
  std::vector<std::string> notes;
  std::vector<Comparison> groups;  // of --by
};

struct CompareOptions {
  Stop stop;
  std::uint64_t max_cases = std::numeric_limits<std::uint64_t>::max();  // the first so many seeds
  std::size_t differences = 5;
  bool growth = false;
  SliceWords slice;
};

// Reads each round once, in bounded memory.
Comparison compare(const Reader& reader, const Matchup& matchup, const CompareOptions& options);

// The finding in one plain sentence.
std::string sentence_of(const Comparison& comparison);

}  // namespace tourney
