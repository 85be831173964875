#include "analysis/match_result.hpp"

#include <algorithm>
#include <set>

#include "db/scheduled_pairing.hpp"
#include "schedule/stopping.hpp"

namespace tourney::analysis {
namespace {

// The entrants of the last run, in the config's order.
Roster last_roster(const db::Reader& reader, const db::StoredTournament& tournament) {
  std::vector<db::StoredEntry> entries = reader.entries(tournament.id);
  std::erase_if(entries, [](const db::StoredEntry& entry) { return !entry.in_roster; });
  std::ranges::sort(entries, {}, &db::StoredEntry::roster_index);
  return Roster(entries);
}

class MatchReader {
 public:
  MatchReader(const db::Reader& reader, const db::StoredTournament& tournament,
              const CompareOptions& options)
      : reader_(reader),
        options_(options),
        roster_(std::make_shared<Roster>(last_roster(reader, tournament))),
        plan_(tournament, *roster_),
        stored_(reader.pairings(tournament.id, false)) {
    std::erase_if(stored_, [&](const db::StoredPairing& pairing) {
      return !std::ranges::all_of(pairing.versions, [&](auto id) { return roster_->has(id); });
    });
  }

  MatchResult read() {
    std::map<std::uint32_t, PairingList> stages;
    for (const db::StoredPairing& pairing : stored_) stages[pairing.stage].push_back(&pairing);
    for (const auto& [number, stage] : stages) {
      const auto groups = schedule::stopping_groups(plan_, scheduled(stage));
      for (const std::vector<std::size_t>& members : groups) {
        const PairingList& all = stage;
        compare_group(transformed(members, [&](std::size_t i) { return all[i]; }), groups.size());
      }
    }
    result_.answer = answer();
    return std::move(result_);
  }

 private:
  std::vector<Pairing> scheduled(const PairingList& pairings) const {
    return transformed(pairings, [&](const db::StoredPairing* pairing) {
      return db::scheduled_pairing(*pairing, plan_.tournament.settings, *roster_);
    });
  }

  // Applies the stopping rule again, because an earlier run under another rule may have stored
  // rounds past the stopping point.
  std::optional<std::uint64_t> stopping_point(const PairingList& group, schedule::Stopper& stopper,
                                              std::uint64_t end_case) const {
    constexpr std::uint64_t cases_per_read = 256;
    for (std::uint64_t first = 0; first < end_case && plan_.stops_early();
         first += cases_per_read) {
      const std::uint64_t end = std::min(first + cases_per_read, end_case);
      const auto rounds = transformed(group, [&](const db::StoredPairing* pairing) {
        return reader_.read_rounds(pairing->id, first * pairing->rotations,
                                   end * pairing->rotations);
      });
      if (const auto stop = stopper.observe(rounds, end)) return stop;
    }
    return std::nullopt;
  }

  void compare_group(const PairingList& group, std::size_t group_count) {
    const std::size_t variants = plan_.tournament.settings.size();
    schedule::Stopper stopper(plan_, scheduled(group), group_count, variants);
    std::uint64_t stored_cases = max_rounds;
    for (const db::StoredPairing* pairing : group) {
      stored_cases = std::min({stored_cases, pairing->cases, pairing->end_case()});
    }
    const std::uint64_t end_case =
        stopping_point(group, stopper, std::min(stored_cases, options_.max_cases))
            .value_or(stored_cases);
    for (const db::StoredPairing* pairing : group) {
      result_.rounds += std::min(pairing->totals.rounds, end_case * pairing->rotations);
    }
    for (const schedule::Stopper::PairTest& test : stopper.tests()) {
      const std::int64_t first = roster_->id_at(test.entrants[0]);
      const std::int64_t second = roster_->id_at(test.entrants[1]);
      Matchup matchup = matchup_of(plan_, roster_, group,
                                   shared_pairings(*roster_, group, first, second), first, second);
      matchup.pair.rule = stopper.rule();
      matchup.end_case = end_case;
      Comparison& comparison =
          result_.comparisons.emplace_back(compare(reader_, matchup, options_));
      if (plan_.stop.rule == StopRule::sprt) comparison.sprt = stopper.sprt();
      if (variants > 1) comparison.title = to_text(group.front()->settings);
    }
  }

  // The finding of `compare`, with `first` as the first entrant.
  Finding finding_between(std::int64_t first, std::int64_t second) const {
    PairingList all = transformed(stored_, [](const auto& pairing) { return &pairing; });
    Matchup matchup = matchup_of(plan_, roster_, all, shared_pairings(*roster_, all, first, second),
                                 first, second);
    std::uint64_t end_case = 0;
    for (const Comparison& comparison : result_.comparisons) {
      if (!contains(comparison.versions, first) || !contains(comparison.versions, second)) continue;
      end_case = std::max(end_case, comparison.evidence.seeds());
    }
    if (plan_.stops_early()) matchup.end_case = std::min(matchup.end_case, end_case);
    return compare(reader_, matchup, {.max_cases = options_.max_cases, .max_differences = 0});
  }

  // It is about the contestant with the most verdicts in its favour, and then the most leads.
  Answer answer() const {
    const std::vector<Comparison>& comparisons = result_.comparisons;
    if (comparisons.empty()) return answer_for_pair({});
    if (comparisons.size() == 1) return answer_for_pair(comparisons[0]);
    std::map<std::int64_t, std::pair<int, int>> records;
    for (const Comparison& comparison : comparisons) {
      for (const std::size_t side : {0, 1}) {
        if (plan_.tournament.is_opponent(comparison.versions[side])) continue;
        auto& [verdicts, leads] = records[comparison.versions[side]];
        verdicts +=
            int{comparison.verdict.better == side} - int{comparison.verdict.better == 1 - side};
        leads += int{comparison.ahead() == side};
      }
    }
    const std::int64_t leader =
        std::ranges::max_element(records, {}, [](auto& entry) { return entry.second; })->first;
    std::vector<std::int64_t> rivals;
    for (const Comparison& comparison : comparisons) {
      const std::int64_t rival = comparison.versions[comparison.versions[0] == leader ? 1 : 0];
      if (contains(comparison.versions, leader) && !contains(rivals, rival))
        rivals.push_back(rival);
    }
    const bool leads = records.size() > 1;
    std::ranges::stable_sort(rivals, std::greater(),
                             [&](std::int64_t rival) { return records[rival]; });
    return answer_for_entrant(
        transformed(rivals, [&](std::int64_t rival) { return finding_between(leader, rival); }),
        leads);
  }

  const db::Reader& reader_;
  const CompareOptions& options_;
  std::shared_ptr<const Roster> roster_;
  StoredPlan plan_;
  std::vector<db::StoredPairing> stored_;
  MatchResult result_;
};

}  // namespace

MatchResult match_result_of(const db::Reader& reader, const db::StoredTournament& tournament,
                            const CompareOptions& options) {
  return MatchReader(reader, tournament, options).read();
}

}  // namespace tourney::analysis
