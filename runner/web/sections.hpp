// The parts of the overview. Each is null where the tournament has nothing of its kind, and each
// keeps to a size, showing the best-placed entrants when there are too many.
#pragma once

#include "report/standings.hpp"
#include "web/subject.hpp"

namespace tourney {

Json ranges_of(const Standings& standings);
Json versions_of(const Standings& standings);
Json cross_table_of(const Standings& standings);
Json stages_section(const Subject& subject, const Standings& standings);

Json score_histogram(const Standings& standings, const std::vector<StoredPairing>& pairings,
                     Payoff payoff);
Json length_histogram(const Standings& standings, const std::vector<StoredPairing>& pairings);
Json move_time_histogram(const Standings& standings, const std::vector<StoredPairing>& pairings);

}  // namespace tourney
