// Scores the duels of Swiss and elimination stages, for the next stage and for the standings.
#pragma once

#include <cstdint>
#include <vector>

#include "schedule/format.hpp"

namespace tourney::schedule {

// A meeting of two entrants, summed over all variants.
struct Duel {
  std::size_t first = 0;
  std::size_t second = 0;
  std::uint64_t first_points = 0;
  std::uint64_t second_points = 0;
  bool swapped = false;

  // On a tie the higher seed wins, which is the earlier entrant.
  std::size_t winner() const {
    if (first_points == second_points) return first < second ? first : second;
    return first_points > second_points ? first : second;
  }
};

std::vector<Duel> duels_of(const PlayedStage& played);

// After this many stages, two entrants would have to meet again.
inline std::size_t max_swiss_stages(std::size_t entrants) { return entrants - 1 + entrants % 2; }

struct SwissScore {
  double points = 0;     // 1 for a duel won or a bye, one half for a duel tied
  double buchholz = 0;   // the sum of its opponents' points
  int seat_balance = 0;  // unswapped duels in the first seat, less those in the second
  bool had_bye = false;
  std::vector<std::size_t> opponents;

  bool is_above(const SwissScore& other) const {
    return points != other.points ? points > other.points : buchholz > other.buchholz;
  }
};

// Returns each entrant's score.
std::vector<SwissScore> swiss_scores(std::size_t entrants, const std::vector<PlayedStage>& played);

}  // namespace tourney::schedule
