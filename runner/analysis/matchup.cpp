#include "analysis/matchup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/short_list.hpp"
#include "schedule/format.hpp"

namespace tourney::analysis {
namespace {

// A tournament in which either version played.
struct Candidates {
  db::StoredTournament tournament;
  std::vector<db::StoredEntry> entries;
  std::vector<db::StoredPairing> pairings;
};

Candidates candidates_in(const db::Reader& reader, const db::StoredTournament& tournament,
                         const MatchupRequest& request) {
  Candidates candidates{tournament, reader.entries(tournament.id)};
  candidates.tournament.scoring = tournament.scoring.with(request.scoring);
  const auto is_wanted = [&](const db::StoredEntry& entry) {
    return entry.version.id == request.first || entry.version.id == request.second;
  };
  if (std::ranges::none_of(candidates.entries, is_wanted)) return candidates;
  const bool has_field = schedule::find_format(tournament.format).common_baseline;
  const auto wants = [&](const std::vector<std::int64_t>& lineup) {
    const bool has_opponent = std::ranges::find_first_of(lineup, request.against) != lineup.end();
    return (request.against.empty() || has_opponent) &&
           (has_field || contains(lineup, request.first) || contains(lineup, request.second));
  };
  reader.scan_pairings(tournament.id, {wants}, [&](db::StoredPairing& pairing) {
    if (pairing.totals.rounds > 0) candidates.pairings.push_back(std::move(pairing));
  });
  return candidates;
}

bool share_seeds(const db::StoredTournament& a, const db::StoredTournament& b) {
  return !a.is_ladder() && !b.is_ladder() && a.key == b.key && a.game.name == b.game.name &&
         a.game.version == b.game.version;
}

// If the same conditions were played more than once, the pairing with the most rounds is used.
using Longest = std::map<Conditions, const db::StoredPairing*>;

void keep_longest(Longest& longest, const db::StoredPairing& pairing, std::int64_t version) {
  const db::StoredPairing*& kept = longest[conditions_of(pairing, version)];
  if (!kept || kept->totals.rounds < pairing.totals.rounds) kept = &pairing;
}

SharedPairings shared_among(const PairingList& pairings, std::int64_t first, std::int64_t second) {
  Longest head_to_head;
  Longest first_alone;
  Longest second_alone;
  for (const db::StoredPairing* pairing : pairings) {
    const bool has_second = contains(pairing->versions, second);
    if (contains(pairing->versions, first)) {
      keep_longest(has_second ? head_to_head : first_alone, *pairing, first);
    } else if (has_second) {
      keep_longest(second_alone, *pairing, second);
    }
  }
  SharedPairings shared;
  for (const auto& [conditions, pairing] : head_to_head)
    shared.sources.push_back({pairing, pairing});
  if (!shared.sources.empty()) return shared;
  for (const auto& [conditions, pairing] : first_alone) {
    const auto other = second_alone.find(conditions);
    if (other == second_alone.end()) continue;
    // Scores alone cannot be combined with points against opponents.
    const auto kind =
        pairing->seats() == 1 ? ComparisonKind::solo : ComparisonKind::common_opponent;
    if (shared.sources.empty()) shared.kind = kind;
    if (kind == shared.kind) shared.sources.push_back({pairing, other->second});
  }
  return shared;
}

// Each of a ladder's tables has its own seeds, so their cases are independent.
SharedPairings meetings_in_ladder(const PairingList& pairings, std::int64_t first,
                                  std::int64_t second) {
  SharedPairings shared{.is_ladder = true};
  for (const db::StoredPairing* pairing : pairings) {
    if (!contains(pairing->versions, first) || !contains(pairing->versions, second)) continue;
    shared.sources.push_back({pairing, pairing});
  }
  return shared;
}

std::optional<Matchup> matchup_in(const std::vector<const Candidates*>& sources,
                                  const MatchupRequest& request) {
  PairingList pairings;
  std::vector<db::StoredEntry> all_entries;
  for (const Candidates* source : sources) {
    all_entries.insert(all_entries.end(), source->entries.begin(), source->entries.end());
    for (const db::StoredPairing& pairing : source->pairings) pairings.push_back(&pairing);
  }
  const SharedPairings shared =
      shared_pairings(Roster(all_entries), pairings, request.first, request.second,
                      sources.front()->tournament.is_ladder());
  if (shared.sources.empty()) return std::nullopt;

  std::set<std::int64_t> used;
  for (const auto& [first, second] : shared.sources)
    used.insert({first->tournament, second->tournament});
  std::erase_if(pairings, [&](const auto* pairing) { return !used.contains(pairing->tournament); });
  std::vector<db::StoredTournament> tournaments;
  std::vector<db::StoredEntry> entries;
  for (const Candidates* source : sources) {
    if (!used.contains(source->tournament.id)) continue;
    tournaments.push_back(source->tournament);
    entries.insert(entries.end(), source->entries.begin(), source->entries.end());
  }
  const db::StoredTournament& latest = tournaments.front();
  schedule::check_objective(latest.scoring, latest.payoff, latest.game.name);
  const auto roster = std::make_shared<const Roster>(entries);
  Matchup matchup =
      matchup_of({latest, *roster}, roster, pairings, shared, request.first, request.second);
  if (tournaments.size() > 1) matchup.pair.rule.comparisons = 1;  // No table holds both.
  matchup.tournaments = std::move(tournaments);
  return matchup;
}

[[noreturn]] void throw_no_matchup(const db::Reader& reader, const MatchupRequest& request) {
  const db::StoredVersion first = reader.version(request.first);
  const db::StoredVersion second = reader.version(request.second);
  if (first.id == second.id) {
    throw InputError(fmt::format("both names stand for {}: name two entrants, or two versions",
                                 first.full_name()));
  }
  const Strings opponents =
      transformed(request.against, [&](auto id) { return reader.version(id).full_name(); });
  const std::string place = opponents.empty() ? "against each other, or against one opponent,"
                                              : "against " + short_list(opponents);
  if (opponents.empty() &&
      (request.tournament ? reader.tournament(*request.tournament) : reader.tournament(""))
          .is_ladder()) {
    throw NoCommonRounds(
        fmt::format("{} and {} have not met in the ladder, so only their ratings can be compared",
                    first.full_name(), second.full_name()));
  }
  throw NoCommonRounds(
      fmt::format("{} and {} have no stored rounds {} with the same game, seed and settings",
                  first.full_name(), second.full_name(), place));
}

}  // namespace

Conditions conditions_of(const db::StoredPairing& pairing, std::int64_t version) {
  return {pairing.settings, pairing.rotations,
          stats::seating_of(pairing.versions, version, pairing.rotations)};
}

std::uint64_t SharedPairings::end_case() const {
  std::map<std::uint32_t, std::uint64_t> by_size;
  for (const auto& [first, second] : sources) {
    std::uint64_t& end = by_size[is_ladder ? 0 : first->seats()];
    end = std::max(end, std::min(first->end_case(), second->end_case()));
  }
  std::uint64_t end = by_size.empty() ? 0 : max_rounds;
  for (const auto& [seats, end_of_size] : by_size) end = std::min(end, end_of_size);
  return end;
}

SharedPairings shared_pairings(const Roster& roster, const PairingList& pairings,
                               std::int64_t first, std::int64_t second, bool is_ladder) {
  PairingList own;
  PairingList current;
  for (const db::StoredPairing* pairing : pairings) {
    if (!contains(pairing->versions, first) && !contains(pairing->versions, second)) continue;
    own.push_back(pairing);
    if (roster.are_current(pairing->versions)) current.push_back(pairing);
  }
  const auto among = is_ladder ? meetings_in_ladder : shared_among;
  SharedPairings shared = among(current, first, second);
  return shared.sources.empty() ? among(own, first, second) : shared;
}

stats::PairedScoring scoring_of(const Finding& pair, const db::StoredPairing& first,
                                const db::StoredPairing& second) {
  return {side_in(first, pair.versions[0]), side_in(second, pair.versions[1]), pair.rule.payoff,
          pair.rule.objective, pair.kind == ComparisonKind::head_to_head};
}

Finding blank_finding(const StoredPlan& plan, const SharedPairings& shared, std::int64_t first,
                      std::int64_t second) {
  Finding finding{.versions = {first, second},
                  .names = {plan.roster.name_of(first), plan.roster.name_of(second)},
                  .kind = shared.kind,
                  .rule = plan.rule_between(first, second),
                  .fixed_inputs = plan.input_count,
                  .listed_cases = plan.tournament.listed_cases,
                  .distinct_starts = plan.tournament.distinct_starts};
  std::vector<stats::PairedScoring> scorings;
  std::set<std::string> opponents;
  for (const auto& [own, other] : shared.sources) {
    finding.by_scores = scorings.emplace_back(scoring_of(finding, *own, *other)).by_scores();
    for (const std::int64_t version : own->versions) {
      if (own != other && version != first) opponents.insert(plan.roster.name_of(version));
    }
  }
  finding.opponents = {opponents.begin(), opponents.end()};
  finding.evidence = stats::PairEvidence(scorings);
  return finding;
}

std::uint64_t Matchup::rounds_per_case() const {
  std::uint64_t rounds = 0;
  for (const PairedRounds& paired : paired_rounds)
    rounds += scoring_of(pair, paired.first, paired.second).rounds_per_case();
  return rounds;
}

Matchup matchup_of(const StoredPlan& plan, std::shared_ptr<const Roster> roster,
                   const PairingList& pairings, const SharedPairings& shared, std::int64_t first,
                   std::int64_t second) {
  std::map<Conditions, std::vector<PairedRounds::Rival>> fields;
  if (plan.has_field() && shared.kind != ComparisonKind::head_to_head) {
    const bool current_only = plan.has_current_field(first, second);
    for (const db::StoredPairing* pairing : pairings) {
      for (const std::int64_t version : pairing->versions) {
        if (version == first || version == second || (current_only && !plan.is_current(version)))
          continue;
        fields[conditions_of(*pairing, version)].push_back(
            {pairing->id, side_in(*pairing, version)});
      }
    }
  }
  Matchup matchup{.pair = blank_finding(plan, shared, first, second),
                  .game = plan.tournament.game,
                  .roster = std::move(roster),
                  .end_case = shared.end_case()};
  for (const auto& [own, other] : shared.sources) {
    matchup.paired_rounds.push_back(
        {*own, *other, fields[conditions_of(*own, first)], shared.is_ladder ? own->stage : 0});
  }
  return matchup;
}

Matchup find_matchup(const db::Reader& reader, const MatchupRequest& request) {
  if (request.first == request.second) throw_no_matchup(reader, request);
  const std::vector<db::StoredTournament> all = reader.tournaments();
  std::map<std::int64_t, Candidates> loaded;
  const auto candidates = [&](const db::StoredTournament& tournament) -> const Candidates* {
    if (!loaded.contains(tournament.id)) {
      loaded.emplace(tournament.id, candidates_in(reader, tournament, request));
    }
    return &loaded.at(tournament.id);
  };
  for (auto primary = all.rbegin(); primary != all.rend(); ++primary) {
    if (request.tournament && primary->id != request.tournament) continue;
    std::vector sources{candidates(*primary)};
    if (sources.front()->pairings.empty()) continue;
    if (auto matchup = matchup_in(sources, request)) return std::move(*matchup);
    for (auto other = all.rbegin(); other != all.rend(); ++other) {
      if (other != primary && share_seeds(*primary, *other)) sources.push_back(candidates(*other));
    }
    if (auto matchup = matchup_in(sources, request)) return std::move(*matchup);
  }
  throw_no_matchup(reader, request);
}

db::StoredVersion version_in(const db::Reader& reader, const db::StoredTournament& tournament,
                             const std::string& which) {
  const Roster roster(reader.entries(tournament.id));
  if (const auto index = roster.find(which)) return roster.entries()[*index].version;
  const std::optional<db::StoredVersion> found = reader.find_version(which, tournament.game.name);
  return found ? *found : reader.version(which);
}

}  // namespace tourney::analysis
