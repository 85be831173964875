#include "analysis/case_table.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/matchup.hpp"
#include "analysis/ranking.hpp"
#include "stats/objective_value.hpp"

namespace tourney::analysis {
namespace {

constexpr std::uint64_t max_cells_in_memory = 16'384;

struct CellSums {
  double sum = 0;    // of the results
  double clean = 0;  // the weight of that sum
  unsigned pairings = 0;
  bool has_fault = false;
  std::pair<double, double> worst{HUGE_VAL, 0};
  std::int64_t round_id = 0;
  std::uint64_t seed = 0;
};

class CaseScanner {
 public:
  CaseScanner(const TournamentReader& source, const std::vector<std::int64_t>& versions)
      : source_(source), versions_(versions), payoff_(source.tournament.payoff) {}

  // Returns false if `visit` did.
  bool scan(const PairingList& pairings, std::uint64_t max_cases,
            const std::function<bool(const CaseRow&)>& visit) {
    const std::uint64_t chunk = max_cells_in_memory / versions_.size() + 1;
    std::uint64_t end_case = 0;
    for (const db::StoredPairing* pairing : pairings)
      end_case = std::max(end_case, std::min(pairing->end_case(), max_cases));
    const bool is_swept = source_.tournament.settings.size() > 1;
    for (std::uint64_t first = 0; first < end_case; first += chunk) {
      sums_.assign(std::min(chunk, end_case - first), std::vector<CellSums>(versions_.size()));
      for (const db::StoredPairing* pairing : pairings) add(*pairing, first);
      for (std::size_t offset = 0; offset < sums_.size(); ++offset) {
        if (std::ranges::none_of(sums_[offset], &CellSums::pairings)) continue;
        CaseRow row = row_of(first + offset, sums_[offset]);
        if (is_swept) row.settings = to_text(pairings.front()->settings);
        if (!visit(row)) return false;
      }
    }
    return true;
  }

 private:
  void add(const db::StoredPairing& pairing, std::uint64_t first) {
    const Records records = source_.reader.read_rounds(
        pairing.id, first * pairing.rotations, (first + sums_.size()) * pairing.rotations, false);
    for (std::size_t column = 0; column < versions_.size(); ++column) {
      if (!contains(pairing.versions, versions_[column]) ||
          !source_.roster.counts_for(versions_[column], pairing.versions))
        continue;
      const stats::Side side = side_in(pairing, versions_[column]);
      for (const stats::CaseResult& result : stats::results_by_case(records, side)) {
        CellSums& cell = sums_[result.index - first][column];
        const bool is_scored = payoff_ != Payoff::ranks;
        const double weight = is_scored ? 1 - result.failed : 1;
        const double points = side.rivals == 0 ? double(result.faults == 0)
                                               : double(result.points) / side.max_points();
        const double value = is_scored ? result.clean_score : points;
        cell.sum += weight * value;
        cell.clean += weight;
        ++cell.pairings;
        cell.has_fault = cell.has_fault || result.faults > 0;
        const RoundRow& round = records.rounds[result.first_round];
        cell.seed = round.seed;
        if (const std::pair<double, double> merit(-result.faults, higher_is_better(value, payoff_));
            merit < cell.worst) {
          cell.worst = merit;
          cell.round_id = db::round_id_of(pairing.id, round.index);
        }
      }
    }
  }

  CaseRow row_of(std::uint64_t index, const std::vector<CellSums>& sums) const {
    CaseRow row{.index = index, .name = case_name_in(source_.tournament.case_names, index)};
    ScoreRange results;
    for (const CellSums& cell : sums) {
      if (cell.clean > 0) results.add(cell.sum / cell.clean);
    }
    if (!results.empty()) row.best = stats::best_of(results, payoff_);
    for (const CellSums& cell : sums) {
      std::optional<CaseCell>& shown = row.cells.emplace_back();
      if (cell.pairings == 0) continue;
      CaseCell played{.has_fault = cell.has_fault, .round_id = cell.round_id};
      if (cell.clean > 0) {
        played.result = cell.sum / cell.clean;
        played.relative = stats::relative_score(cell.sum / cell.clean, payoff_, results) *
                          cell.clean / cell.pairings;
      }
      row.seed = cell.seed;
      row.worst_relative = std::min(row.worst_relative, played.relative);
      shown = played;
    }
    return row;
  }

  const TournamentReader& source_;
  const std::vector<std::int64_t>& versions_;
  Payoff payoff_;
  std::vector<std::vector<CellSums>> sums_;  // by case of the chunk, then version
};

}  // namespace

std::vector<std::int64_t> versions_with_cases(const TournamentReader& source) {
  std::set<std::int64_t> played;
  const auto note_versions = [&](const db::StoredPairing& pairing) {
    if (pairing.totals.rounds > 0) played.insert(pairing.versions.begin(), pairing.versions.end());
  };
  source.reader.scan_pairings(source.tournament.id, {.metrics = false}, note_versions);
  std::vector<std::int64_t> versions;
  for (const db::StoredEntry& entry : source.roster.entries()) {
    const std::int64_t id = entry.version.id;
    if (played.contains(id) && !source.tournament.is_opponent(id)) versions.push_back(id);
  }
  return versions;
}

void scan_cases(const TournamentReader& source, const std::vector<std::int64_t>& versions,
                const std::function<bool(const CaseRow&)>& visit, std::uint64_t max_cases) {
  if (versions.empty()) return;
  const auto has_version = [&](const std::vector<std::int64_t>& lineup) {
    return std::ranges::find_first_of(lineup, versions) != lineup.end();
  };
  std::vector<db::StoredPairing> pairings;
  source.reader.scan_pairings(
      source.tournament.id, {.wants = has_version, .metrics = false},
      [&](db::StoredPairing& pairing) { pairings.push_back(std::move(pairing)); });
  CaseScanner scanner(source, versions);
  for (const Values& settings : source.tournament.settings) {
    std::map<std::uint32_t, PairingList> by_seed_set;  // Each table of a ladder has its own seeds.
    for (const db::StoredPairing& pairing : pairings) {
      if (pairing.settings == settings)
        by_seed_set[source.tournament.is_ladder() ? pairing.stage : 0].push_back(&pairing);
    }
    for (const auto& [seed_set, wanted] : by_seed_set) {
      if (!scanner.scan(wanted, max_cases, visit)) return;
    }
  }
}

}  // namespace tourney::analysis
