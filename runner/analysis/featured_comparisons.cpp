#include "analysis/featured_comparisons.hpp"

#include <algorithm>

#include "analysis/match_result.hpp"

namespace tourney::analysis {

FeaturedComparisons featured_comparisons(const TournamentReader& source, const Standings& standings,
                                         std::uint64_t max_rounds_read) {
  constexpr std::size_t differences_to_pick_from = 40;
  constexpr std::size_t max_sprt_entrants = 3;
  const db::StoredTournament& tournament = source.tournament;
  FeaturedComparisons featured;
  CompareOptions options{.max_differences = differences_to_pick_from, .keep_history = true};
  for (const Answer& answer : standings.answers) {
    const Finding& finding = answer.finding;
    if (finding.evidence.rounds == 0 && tournament.is_ladder()) continue;  // They never met.
    const auto is_same_pair = [&](const FeaturedComparison& pair) {
      return pair.finding.versions == finding.versions;
    };
    if (std::ranges::any_of(featured.pairs, is_same_pair)) continue;
    const Matchup matchup =
        find_matchup(source.reader, {finding.versions[0], finding.versions[1], {}, tournament.id});
    options.max_cases = max_rounds_read / matchup.rounds_per_case() + 1;
    if (finding.is_partial)
      options.max_cases = std::min(options.max_cases, finding.evidence.seeds());
    featured.pairs.push_back({finding, compare(source.reader, matchup, options)});
  }
  const std::size_t entrants =
      std::ranges::count_if(source.roster.entries(), &db::StoredEntry::in_roster);
  if (tournament.stop.rule == StopRule::sprt && !tournament.judging &&
      entrants <= max_sprt_entrants + tournament.opponents.size()) {
    options.max_cases = max_rounds_read / (entrants * tournament.seats) + 1;
    featured.sprts = match_result_of(source.reader, tournament, options).comparisons;
  }
  return featured;
}

}  // namespace tourney::analysis
