// Computes a tournament's standings. The cost does not grow with the number of rounds, unless the
// slice uses a value that varies from round to round.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/answer.hpp"
#include "analysis/measurements.hpp"
#include "analysis/slice.hpp"
#include "analysis/stages.hpp"
#include "db/reader.hpp"
#include "stats/fixed_size.hpp"
#include "stats/ratings.hpp"

namespace tourney::analysis {

struct Standing {
  db::StoredEntry entry;
  std::string name;  // "mine", or "mine@2" among other versions
  // From 1. Ties share a rank. An earlier version has none, nor has an entrant without a round.
  std::optional<std::size_t> rank;
  // An opponent that fills several seats counts in each.
  std::uint64_t rounds = 0;
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  FaultCounts faults;
  std::optional<std::int64_t> fault_round;  // the id of one round with a fault
  bool meets_itself = false;                // it took several seats of a round, and is no opponent
  bool repeats_one_game = false;            // in each of its pairings

  // The intervals are 95%, and assume that the number of rounds was fixed in advance.
  std::optional<Estimate> share;  // of the points at stake, 0 to 1; none when solo
  std::optional<Estimate> elo;
  std::size_t elo_group = 0;  // ratings compare only within a group
  std::optional<Estimate> mean_score;
  std::optional<Estimate> objective_score;  // see Standings::objective
  std::optional<double> worst_score;
  std::optional<double> relative_score;  // the mean ratio to each seed's best score, 0 to 1
  std::optional<double> mean_cpu_ms;
  Peaks peaks;

  std::uint64_t fault_count() const { return total_of(faults); }
};

// The result between two entrants. `row` and `column` index Standings::rows, and row < column.
struct HeadToHead {
  std::size_t row = 0;
  std::size_t column = 0;
  std::uint64_t wins = 0;  // rounds in which `row` outranked `column`
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  stats::PairVerdict verdict;  // `row` is its first entrant
  bool is_unread = false;      // it has no verdict, but rounds that were not read might give one

  std::uint64_t rounds() const { return wins + draws + losses; }
  double share() const { return (wins + draws / 2.0) / rounds(); }
  HeadToHead reversed() const {
    HeadToHead other{column, row, losses, draws, wins, verdict, is_unread};
    if (verdict.better) other.verdict.better = 1 - *verdict.better;
    return other;
  }
};

struct Standings {
  GroupKey group;                      // of --by
  std::string title;                   // "n=20"; empty without --by
  std::uint64_t rounds = 0;            // in the slice
  std::vector<Standing> rows;          // best first, and then the earlier versions
  std::optional<Objective> objective;  // set if the rows are ranked by their objective_score
  std::vector<Answer> answers;         // on the newest version, and on the leader
  // If many entrants have earlier versions, only Verdicts::all_rounds lists the pairs of those.
  std::vector<HeadToHead> head_to_heads;
  std::vector<stats::Cycle> cycles;   // a few cycles of significant wins; into `rows`
  Strings notes;                      // what a reader must know to trust the figures
  Strings methods;                    // how the figures were computed
  Stages stages;                      // empty unless the format has them
  std::optional<std::string> anchor;  // the row whose Elo is fixed
  bool is_ranked_by_elo = false;      // whatever the objective
  std::size_t earlier_left_out = 0;   // see EarlierVersions
};

// Which verdicts are wanted. All but the last read a bounded number of rounds.
enum class Verdicts : std::uint8_t { none, answers, all_pairs, all_rounds };

Standings standings_of(const db::Reader& reader, const db::StoredTournament& tournament,
                       Verdicts verdicts);

struct SlicedStandings {
  Strings group_names;
  std::vector<Standings> groups;
};

// In a large class, most pairings are those of earlier versions. With `if_few`, those versions get
// no rows and their pairings are not read. No figure of a current entrant depends on that.
enum class EarlierVersions : std::uint8_t { all, if_few };

SlicedStandings standings_of(const db::Reader& reader, const db::StoredTournament& tournament,
                             const SliceOptions& options, Verdicts verdicts,
                             EarlierVersions earlier = EarlierVersions::all);

}  // namespace tourney::analysis
