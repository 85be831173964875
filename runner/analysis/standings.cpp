#include "analysis/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <set>

#include "analysis/elo_ratings.hpp"
#include "analysis/estimates.hpp"
#include "analysis/objective_scores.hpp"
#include "analysis/pair_totals.hpp"
#include "analysis/pairing_notes.hpp"
#include "analysis/ranking.hpp"
#include "analysis/standings_verdicts.hpp"
#include "core/text.hpp"

namespace tourney::analysis {
namespace {

std::vector<SortKey> sort_keys(const Standings& standings, const StandingsInput& input) {
  std::vector<SortKey> keys(standings.rows.size());
  for (const auto& [version, score] : standings.stages.scores) {
    keys[input.roster->index_of(version)] = {score.points, score.buchholz};
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Standing& row = standings.rows[i];
    if (row.rounds == 0 || !keys[i].empty()) continue;
    if (standings.objective) {
      const bool is_score =
          standings.objective == Objective::mean || standings.objective == Objective::log;
      const Payoff payoff = is_score ? input.plan.payoff : Payoff::high_score;
      keys[i].push_back(row.objective_score ? higher_is_better(row.objective_score->value, payoff)
                                            : -HUGE_VAL);
    }
    // Rounded, so that entrants with equal results share a rank.
    keys[i].push_back(row.elo ? std::round(row.elo->value * 1e3) : -HUGE_VAL);
    if (row.share) keys[i].push_back(row.share->value);
    keys[i].push_back(-static_cast<double>(row.fault_count()) / row.rounds);
    if (row.mean_score) {
      keys[i].push_back(higher_is_better(row.mean_score->value, input.plan.payoff));
    }
  }
  return keys;
}

// Keeps the rows that a pair refers to. Changes `places` to match.
void drop_rows_without_rounds(Standings& standings, std::vector<std::size_t>& places) {
  std::vector<bool> is_kept =
      transformed(standings.rows, [](const Standing& row) { return row.rounds > 0; });
  for (const HeadToHead& pair : standings.head_to_heads)
    is_kept[places[pair.row]] = is_kept[places[pair.column]] = true;
  std::vector<Standing> kept;
  std::vector<std::size_t> new_places;
  for (std::size_t i = 0; i < is_kept.size(); ++i) {
    new_places.push_back(kept.size());
    if (is_kept[i]) kept.push_back(std::move(standings.rows[i]));
  }
  standings.rows = std::move(kept);
  for (std::size_t& place : places) place = new_places[place];
}

void sort_rows(Standings& standings, const StandingsInput& input) {
  std::vector<std::size_t> places = rank_rows(standings.rows, sort_keys(standings, input));
  if (!input.slice_options.empty()) drop_rows_without_rounds(standings, places);
  for (HeadToHead& pair : standings.head_to_heads) {
    pair.row = places[pair.row];
    pair.column = places[pair.column];
    if (pair.row > pair.column) pair = pair.reversed();
  }
  std::ranges::sort(standings.head_to_heads, {},
                    [](auto& pair) { return std::pair(pair.row, pair.column); });
}

void add_relative_scores(Standings& standings, const SeedBySeed& seeds) {
  const std::map<std::int64_t, double> relative = seeds.relative_scores();
  for (Standing& row : standings.rows) {
    const auto found = relative.find(row.entry.version.id);
    if (found != relative.end()) row.relative_score = found->second;
  }
  if (const auto limit = seeds.limit()) {
    const Objective objective = standings.objective.value_or(Objective::mean);
    (objective == Objective::mean ? standings.methods : standings.notes)
        .push_back(fmt::format(
            "The {} comes from the first {}.",
            objective_title(objective == Objective::mean ? Objective::relative : objective),
            plural(*limit, "seed")));
  }
}

// Whether so many entrants have earlier versions that a table would be mostly theirs.
bool has_many_earlier(const StoredPlan& plan) {
  constexpr std::size_t max_names = 20;
  std::set<std::string> names;
  for (const db::StoredEntry& entry : plan.roster.entries()) {
    if (!entry.in_roster) names.insert(entry.version.name);
  }
  return plan.contestants > 1 && names.size() > max_names;
}

// Makes the standings of one group. It takes the pairings one at a time, and keeps little of each.
class StandingsBuilder {
 public:
  StandingsBuilder(const StoredPlan& plan, const Slice& slice, Verdicts verdicts)
      : plan_(plan),
        has_pairs_(!slice.splits_rounds()),
        verdicts_(has_pairs_ ? verdicts : Verdicts::none),
        lists_earlier_pairs_(verdicts == Verdicts::all_rounds || !has_many_earlier(plan)),
        // A ladder's entrants meet unequal opponents, on different seeds.
        has_objective_(plan.payoff != Payoff::ranks && !plan.tournament.is_ladder()),
        reads_scores_(has_objective_ && !slice.needs_rounds()),
        pools_(plan.roster.size()),
        pairs_(plan.roster),
        notes_(plan.roster) {
    for (const db::StoredEntry& entry : plan.roster.entries()) {
      standings_.rows.push_back({entry, plan.roster.name_of(entry.version.id)});
    }
  }

  const SliceGroup& group() const { return group_; }

  void add(const SlicedPairing& sliced) {
    const bool is_current = plan_.roster.are_current(sliced.pairing->versions);
    const bool is_listed = is_current || lists_earlier_pairs_;
    group_.rounds += sliced.totals().rounds;
    if (is_current) group_.current_rounds += sliced.totals().rounds;
    add_to_rows(standings_.rows, pools_, sliced, plan_.roster);
    if (has_pairs_) pairs_.add(sliced, is_listed);
    notes_.add(sliced);
    if (reads_scores_ || (is_listed && verdicts_ != Verdicts::none))
      group_.pairings.push_back(outline_of(sliced, plan_.roster));
  }

  Standings finish(const StandingsInput& input, Stages stages) {
    standings_.title = input.title;
    standings_.rounds = group_.rounds;
    standings_.stages = std::move(stages);
    standings_.is_ranked_by_elo = plan_.tournament.is_ladder() && has_pairs_;
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      Standing& row = standings_.rows[i];
      set_estimates(row, pools_[i], plan_.payoff);
      if (plan_.tournament.is_opponent(row.entry.version.id)) row.meets_itself = false;
    }
    standings_.head_to_heads = pairs_.take_head_to_heads();
    add_ratings(standings_, plan_.roster, pairs_.take_league(), plan_.tournament.anchor);
    std::unique_ptr<SeedBySeed> seeds;
    if (reads_scores_ || (!input.slice.needs_rounds() && compares_seeds()))
      seeds = std::make_unique<SeedBySeed>(input.reader, group_, plan_);
    if (has_objective_) add_objective_scores(standings_, plan_, pools_, seeds.get());
    if (reads_scores_) add_relative_scores(standings_, *seeds);
    sort_rows(standings_, input);
    if (verdicts_ != Verdicts::none) add_verdicts(standings_, input, seeds.get(), verdicts_);
    add_notes();
    return std::move(standings_);
  }

 private:
  bool compares_seeds() const {
    const auto contestants = std::ranges::count_if(standings_.rows, [&](const Standing& row) {
      return row.rounds > 0 && !plan_.tournament.is_opponent(row.entry.version.id);
    });
    return plan_.common_baseline && contestants > 1 && verdicts_ != Verdicts::none;
  }

  void add_notes() {
    Strings& notes = standings_.notes;
    if (standings_.is_ranked_by_elo)
      notes.emplace_back("A ladder ranks by Elo, because its entrants meet different opponents.");
    if (plan_.payoff == Payoff::low_score) notes.emplace_back("A lower score is better.");
    for (std::string& note : notes_.notes()) notes.push_back(std::move(note));
    if (has_objective_ && plan_.common_baseline && !standings_.objective)
      notes.emplace_back(first_rule_note);
    for (std::string& note : method_notes(plan_.rule(plan_.contestants < 2)))
      standings_.methods.push_back(std::move(note));
    standings_.methods.emplace_back(
        "The table's intervals assume a fixed number of rounds. They play no part in a verdict.");
  }

  const StoredPlan& plan_;
  bool has_pairs_;
  Verdicts verdicts_;
  bool lists_earlier_pairs_;
  bool has_objective_;
  bool reads_scores_;
  Standings standings_;
  SliceGroup group_;
  std::vector<PooledResults> pools_;
  PairTotals pairs_;
  PairingNotes notes_;
};

bool is_anchored_to_earlier(const StoredPlan& plan) {
  const std::optional<Anchor>& anchor = plan.tournament.anchor;
  const auto index = anchor ? plan.roster.find(anchor->entrant) : std::nullopt;
  return index && !plan.roster.entries()[*index].in_roster;
}

}  // namespace

Standings standings_of(const db::Reader& reader, const db::StoredTournament& tournament,
                       Verdicts verdicts) {
  return std::move(standings_of(reader, tournament, {}, verdicts).groups.front());
}

SlicedStandings standings_of(const db::Reader& reader, const db::StoredTournament& tournament,
                             const SliceOptions& options, Verdicts verdicts,
                             EarlierVersions earlier) {
  const auto roster = std::make_shared<const Roster>(reader.entries(tournament.id));
  const StoredPlan plan(tournament, *roster);
  const Slice slice = slice_of(reader, tournament.id, *roster, options);
  const bool skips_earlier = earlier == EarlierVersions::if_few && options.empty() &&
                             has_many_earlier(plan) && !is_anchored_to_earlier(plan);
  db::PairingScan scan{.metrics = false};
  if (skips_earlier) scan.wants = [&](const auto& lineup) { return roster->are_current(lineup); };

  std::map<GroupKey, StandingsBuilder> builders;
  const auto builder_of = [&](const GroupKey& key) -> StandingsBuilder& {
    return builders.try_emplace(key, plan, slice, verdicts).first->second;
  };
  reader.scan_pairings(tournament.id, scan, [&](const db::StoredPairing& pairing) {
    divide_pairing(reader, pairing, slice, [&](const GroupKey& key, const SlicedPairing& part) {
      builder_of(key).add(part);
      slice.check_group_count(builders.size());
    });
  });
  if (builders.empty()) builder_of(GroupKey(options.by.size()));

  SlicedStandings sliced{slice.group_names()};
  for (auto& [key, builder] : builders) {
    Stages stages;
    if (options.empty()) stages = stages_of(reader, tournament, *roster);
    const StandingsInput input{
        reader,         plan, roster, options, slice, builder.group(), slice.title_of(key),
        builders.size()};
    Standings& standings = sliced.groups.emplace_back(builder.finish(input, std::move(stages)));
    standings.group = key;
    if (!skips_earlier) continue;
    standings.earlier_left_out =
        std::erase_if(standings.rows, [](const Standing& row) { return !row.entry.in_roster; });
  }
  return sliced;
}

}  // namespace tourney::analysis
