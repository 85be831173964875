// Lists a tournament's cases, with each version's result on each.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/tournament_reader.hpp"

namespace tourney::analysis {

// One version's result on a case, as the mean over all its pairings.
struct CaseCell {
  // Its score, or its share of the points; none if every round failed.
  std::optional<double> result;
  double relative = 0;  // to the best in the row, from 0 to 1; a fault counts as 0
  bool has_fault = false;
  std::int64_t round_id = 0;  // the first round of the pairing in which it did worst
};

struct CaseRow {
  std::uint64_t index = 0;
  std::uint64_t seed = 0;
  std::string name;
  std::string settings;                        // empty unless the tournament has several
  std::vector<std::optional<CaseCell>> cells;  // by version; empty if it did not play the case
  std::optional<double> best;
  double worst_relative = 1;
};

// The versions that have rounds, without the opponents, in order of entry.
std::vector<std::int64_t> versions_with_cases(const TournamentReader& source);

// Visits the cases in order, for one choice of settings after another, until `visit` returns false.
// In a ladder, each table has its own cases.
// Its memory does not grow with the number of cases.
void scan_cases(const TournamentReader& source, const std::vector<std::int64_t>& versions,
                const std::function<bool(const CaseRow&)>& visit,
                std::uint64_t max_cases = max_rounds);

}  // namespace tourney::analysis
