// Reads the rounds behind the answers of the standings, for the pages' plots and picks.
#pragma once

#include "analysis/comparison.hpp"
#include "analysis/standings.hpp"
#include "analysis/tournament_reader.hpp"

namespace tourney::analysis {

struct FeaturedComparison {
  Finding finding;        // as in the standings
  Comparison comparison;  // with its history; it may have fewer seeds
};

struct FeaturedComparisons {
  std::vector<FeaturedComparison> pairs;  // one for each pair that an answer rests on
  std::vector<Comparison> sprts;          // if an SPRT was the stopping rule
};

// Each comparison reads about `max_rounds_read` rounds at most.
FeaturedComparisons featured_comparisons(const TournamentReader& source, const Standings& standings,
                                         std::uint64_t max_rounds_read);

}  // namespace tourney::analysis
