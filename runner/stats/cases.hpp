// Sums up rounds case by case. A case (one seed, in every rotation) is one observation.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/game.hpp"
#include "core/objective.hpp"
#include "core/records.hpp"

namespace tourney::stats {

// One entrant's part in a pairing. The masks have a bit for each position.
struct Side {
  unsigned seats = 2;
  unsigned rotations = 1;
  SeatMask own = 1;
  SeatMask rivals = 2;  // the positions that it can win points from

  // The points for winning every round of a case.
  unsigned max_points() const;
  // 2 for each rival outranked in the round, 1 for each tied with.
  unsigned points_in(Ranks ranks, unsigned rotation) const;
};

// The positions at which `entrant` sits.
template <class Id>
SeatMask positions_of(const std::vector<Id>& entrants, Id entrant) {
  SeatMask positions = 0;
  for (unsigned position = 0; position < entrants.size(); ++position) {
    if (entrants[position] == entrant) positions |= 1U << position;
  }
  return positions;
}

// The side of `entrant`, with all the other entrants as its rivals.
template <class Id>
Side side_of(const std::vector<Id>& entrants, Id entrant, unsigned rotations) {
  const unsigned seats = entrants.size();
  const SeatMask own = positions_of(entrants, entrant);
  return {seats, rotations, own, all_seats(seats) & ~own};
}

// Who sat where, as `entrant` saw it: it is -1 itself, and comes first if the seats rotate.
template <class Id>
std::vector<std::int64_t> seating_of(const std::vector<Id>& entrants, Id entrant,
                                     unsigned rotations) {
  std::vector<std::int64_t> seating(entrants.begin(), entrants.end());
  const auto own = static_cast<std::int64_t>(entrant);
  if (rotations > 1) std::rotate(seating.begin(), std::ranges::find(seating, own), seating.end());
  std::ranges::replace(seating, own, std::int64_t{-1});
  return seating;
}

struct CaseResult {
  std::uint64_t index = 0;
  std::uint32_t first_round = 0;  // into Records::rounds
  std::uint16_t points = 0;
  std::uint16_t faults = 0;
  std::optional<double> score;  // the mean over its rounds, if all have a score
  // A round fails if it has a fault, or no score.
  double failed = 1;       // the share of its rounds
  double clean_score = 0;  // the mean over the others
  ScoreRange recorded;     // the scores of all its rounds
};

// Cases with a round missing are left out.
std::vector<CaseResult> results_by_case(const Records& records, const Side& side);

// Counts the different games of a pairing, so that one game played 5,000 times is not taken for
// 5,000 observations.
class DistinctGames {
 public:
  // It always counts this far.
  static constexpr std::size_t max_counted = 100;

  // With a higher `limit`, it counts on while the replays are small enough to read quickly.
  explicit DistinctGames(unsigned rotations, std::size_t limit = max_counted)
      : rotations_(rotations), limit_(limit) {}

  void add(const Records& records);
  std::size_t games() const { return games_.size(); }
  // Whether it has stopped counting.
  bool is_full() const;
  // Whether several cases were seen, and all gave the same games.
  bool repeats() const { return rounds_ > rotations_ && games() <= rotations_; }
  // The same, if only the first `cases` had been added.
  bool repeats_within(std::uint64_t cases) const { return cases > 1 && cases <= first_new_case_; }

 private:
  unsigned rotations_;
  std::size_t limit_;
  std::uint64_t rounds_ = 0;
  std::uint64_t replay_bytes_ = 0;
  std::uint64_t first_new_case_ = max_rounds;  // the first with a game unlike those before it
  std::vector<std::size_t> games_;             // hashes, sorted
};

}  // namespace tourney::stats
