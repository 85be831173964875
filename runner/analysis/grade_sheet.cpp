#include "analysis/grade_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/grade_decision.hpp"
#include "analysis/ranking.hpp"
#include "analysis/roster.hpp"
#include "core/errors.hpp"
#include "core/parsing.hpp"
#include "core/source_location.hpp"
#include "stats/cases.hpp"

namespace tourney::analysis {
namespace {

// A current entrant's name may also be spelled a little differently.
const db::StoredEntry& entry_named(const Roster& roster, const std::string& which) {
  Strings names;
  for (auto entry = roster.entries().rbegin(); entry != roster.entries().rend(); ++entry) {
    if (entry->in_roster) names.push_back(entry->version.name);
  }
  const std::string* name = find_spelling(which, names);
  if (const auto index = roster.find(name != nullptr ? *name : which))
    return roster.entries()[*index];
  throw InputError(unknown_word("entrant", which, names));
}

std::vector<Reference> references_among(const Roster& roster,
                                        const db::StoredTournament& tournament,
                                        const std::vector<ReferenceRequest>& requests) {
  std::vector<Reference> references;
  const auto add = [&](const db::StoredEntry& entry, std::optional<double> mark) {
    for (Reference& known : references) {
      if (known.entry.version.id != entry.version.id) continue;
      if (mark) known.mark = mark;
      return;
    }
    const bool is_plain = entry.in_roster && !contains(names_in(references), entry.version.name);
    references.push_back({entry, is_plain ? entry.version.name : entry.version.full_name(), mark});
  };
  for (const db::StoredEntry& entry : roster.entries()) {
    if (entry.in_roster && (entry.pass_mark || tournament.is_opponent(entry.version.id)))
      add(entry, entry.pass_mark);
  }
  for (const ReferenceRequest& request : requests)
    add(entry_named(roster, request.entrant), request.mark);
  return references;
}

// The sums of one entrant against one reference, or of one entrant in a solo game.
struct MeetingSums {
  std::uint64_t rounds = 0;
  std::uint64_t points = 0;
  std::uint64_t points_at_stake = 0;
  db::Aggregate score;
  std::size_t pairings = 0;
  std::size_t unfinished = 0;
};

// The ratio of the means, with the better one on top. A round without a score counts as 0.
std::optional<double> share_of_score(const MeetingSums& own, const MeetingSums& reference,
                                     Payoff payoff) {
  if (own.rounds == 0 || reference.rounds == 0) return std::nullopt;
  if (own.score.count == 0) return 0;
  if (reference.score.count == 0) return 1;
  const double mean = own.score.mean();
  const double base = reference.score.mean();
  const double lead = higher_is_better(mean - base, payoff);
  double ratio = lead >= 0 ? 1 : 0;
  if (payoff == Payoff::low_score && mean > 0 && base > 0) {
    ratio = base / mean;
  } else if (base != 0) {
    ratio = std::max(0.0, 1 + lead / std::abs(base));
  }
  return ratio * static_cast<double>(own.score.count) / static_cast<double>(own.rounds);
}

class SheetBuilder {
 public:
  SheetBuilder(const db::Reader& reader, const db::StoredTournament& tournament,
               const std::vector<ReferenceRequest>& requests)
      : reader_(reader), tournament_(tournament) {
    const Roster roster(reader.entries(tournament.id));
    sheet_.references = references_among(roster, tournament, requests);
    for (const Reference& reference : sheet_.references)
      references_.insert(reference.entry.version.id);
    for (const db::StoredEntry& entry : roster.entries()) {
      if (entry.in_roster && !references_.contains(entry.version.id))
        rows_[entry.version.id] = {entry};
    }
    for (const db::Shortfall& shortfall : reader.shortfalls(tournament.id))
      unfinished_.insert(shortfall.pairing);
  }

  GradeSheet build() {
    const auto is_graded = [&](const std::vector<std::int64_t>& lineup) {
      const auto is_reference = [&](std::int64_t id) { return references_.contains(id); };
      const auto counts = [&](std::int64_t id) { return is_reference(id) || rows_.contains(id); };
      return std::ranges::all_of(lineup, counts) && (references_.empty() || lineup.size() == 1 ||
                                                     std::ranges::any_of(lineup, is_reference));
    };
    reader_.scan_pairings(tournament_.id, {.wants = is_graded, .metrics = false},
                          [&](const db::StoredPairing& pairing) { add(pairing); });
    if (tournament_.judging) {
      for (Grade& grade : grades_of(reader_, tournament_)) {
        const auto row = rows_.find(grade.entry.version.id);
        if (row != rows_.end()) row->second.judged = std::move(grade);
      }
    }
    for (auto& [id, row] : rows_) {
      for (const Reference& reference : sheet_.references)
        row.results.push_back(result_of(id, reference.entry.version.id));
      decide_grade(row, sheet_.references, is_complete(sums_[{id, id}]));
      sheet_.rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(
        sheet_.rows, {}, [](const SheetRow& row) { return lower_case(row.entry.version.name); });
    return std::move(sheet_);
  }

 private:
  void add(const db::StoredPairing& pairing) {
    for (unsigned own = 0; own < pairing.seats(); ++own) {
      const std::int64_t id = pairing.versions[own];
      MeetingSums& all = count_in(id, id, pairing);
      for (unsigned other = 0; other < pairing.seats(); ++other) {
        const std::int64_t rival = pairing.versions[other];
        if (rival != id && references_.contains(rival) && !is_repeated(pairing, other))
          add_points(count_in(id, rival, pairing), pairing, own, rival);
      }
      if (pairing.totals.rounds == 0) continue;
      const db::PositionTotals& totals = pairing.totals.positions.at(own);
      all.score.count += totals.score.count;
      all.score.sum += totals.score.sum;
      const auto row = rows_.find(id);
      if (row == rows_.end()) continue;
      row->second.rounds += pairing.totals.rounds;
      for (const db::FaultCount& fault : totals.faults) {
        row->second.faults[fault.verdict] += fault.count;
        if (!row->second.fault_round)
          row->second.fault_round = db::round_id_of(pairing.id, fault.first_index);
      }
    }
  }

  // Whether the entrant at this position also has an earlier one.
  static bool is_repeated(const db::StoredPairing& pairing, unsigned position) {
    const auto at = pairing.versions.begin() + position;
    return std::find(pairing.versions.begin(), at, *at) != at;
  }

  static void add_points(MeetingSums& sums, const db::StoredPairing& pairing, unsigned own,
                         std::int64_t rival) {
    const stats::Side side{pairing.seats(), pairing.rotations, 1U << own,
                           stats::positions_of(pairing.versions, rival)};
    for (const db::OutcomeCount& outcome : pairing.totals.outcomes) {
      sums.points += outcome.count * side.points_in(outcome.ranks, outcome.rotation);
      sums.points_at_stake += outcome.count * (side.max_points() / side.rotations);
    }
  }

  MeetingSums& count_in(std::int64_t id, std::int64_t rival, const db::StoredPairing& pairing) {
    MeetingSums& sums = sums_[{id, rival}];
    sums.rounds += pairing.totals.rounds;
    ++sums.pairings;
    sums.unfinished += unfinished_.count(pairing.id);
    return sums;
  }

  // One shard has only a part of the rounds. A ladder may always add pairings, so there one
  // finished pairing is enough.
  bool is_complete(const MeetingSums& sums) const {
    if (tournament_.shard_name() != "1/1") return false;
    return sums.rounds > 0 && sums.unfinished < (tournament_.is_ladder() ? sums.pairings : 1);
  }

  ReferenceResult result_of(std::int64_t id, std::int64_t reference) {
    if (tournament_.seats == 1) {
      const MeetingSums& own = sums_[{id, id}];
      const MeetingSums& base = sums_[{reference, reference}];
      return {own.rounds, share_of_score(own, base, tournament_.payoff),
              is_complete(own) && is_complete(base)};
    }
    const MeetingSums& sums = sums_[{id, reference}];
    if (sums.points_at_stake == 0) return {};
    return {sums.rounds,
            static_cast<double>(sums.points) / static_cast<double>(sums.points_at_stake),
            is_complete(sums)};
  }

  const db::Reader& reader_;
  const db::StoredTournament& tournament_;
  GradeSheet sheet_;
  std::set<std::int64_t> references_;
  std::set<std::int64_t> unfinished_;  // pairings
  std::map<std::int64_t, SheetRow> rows_;
  // By an entrant and a reference. An entrant with itself has the sums of all its pairings.
  std::map<std::pair<std::int64_t, std::int64_t>, MeetingSums> sums_;
};

}  // namespace

GradeSheet grade_sheet_of(const db::Reader& reader, const db::StoredTournament& tournament,
                          const std::vector<ReferenceRequest>& requests) {
  return SheetBuilder(reader, tournament, requests).build();
}

}  // namespace tourney::analysis
