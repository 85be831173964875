#include "analysis/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/comparison_builder.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"

namespace tourney::analysis {
namespace {

using stats::DistinctGames;

// Enough to notice that a book of openings is played several times.
constexpr std::size_t max_distinct_games = 10'000;

// Adds the groups of all the rounds of a case. To choose a seed by one entrant's round alone would
// favour that entrant, whenever the slice depends on how the round went.
void add_group_keys(std::set<GroupKey>& keys, const Slice& slice, const CaseView& view) {
  for (unsigned rotation = 0; rotation < view.side.rotations; ++rotation) {
    auto key =
        slice.group_of({view.pairing, view.position(), &view.records, &view.round(rotation)});
    if (key) keys.insert(std::move(*key));
  }
}

// If only one entrant reports a metric, the other's rounds must not put every seed in the group
// that lacks the metric too.
void drop_blank_keys(std::set<GroupKey>& keys) {
  const auto has_blank = [](const GroupKey& key) { return contains(key, FieldValue()); };
  if (!std::ranges::all_of(keys, has_blank)) std::erase_if(keys, has_blank);
}

// Reads the rounds of a matchup, and gives each case to the builders of its groups.
class MatchupReader {
 public:
  MatchupReader(const Matchup& matchup, const CompareOptions& options, const Slice& slice)
      : matchup_(matchup), options_(options), slice_(slice), all_(matchup, options) {
    for (const PairedRounds& paired : matchup.paired_rounds) {
      const unsigned rotations = paired.first.rotations;
      sources_.push_back({paired, scoring_of(matchup.pair, paired.first, paired.second),
                          std::min({paired.first.end_case(), paired.second.end_case(),
                                    matchup.end_case, options.max_cases}),
                          DistinctGames(rotations, max_distinct_games),
                          DistinctGames(rotations, max_distinct_games)});
    }
  }

  Comparison run(const db::Reader& reader) {
    std::map<std::uint32_t, std::vector<std::size_t>> by_seed_set;
    for (std::size_t i = 0; i < sources_.size(); ++i)
      by_seed_set[sources_[i].pairings.seed_set].push_back(i);
    for (const auto& [seed_set, indexes] : by_seed_set) read_sources(reader, indexes);
    Comparison comparison = finish(all_, 1);
    for (auto& [key, builder] : groups_) {
      comparison.groups.emplace_back(finish(builder, groups_.size())).title = slice_.title_of(key);
    }
    return comparison;
  }

 private:
  struct Source {
    const PairedRounds& pairings;
    stats::PairedScoring scoring;
    std::uint64_t end_case;
    DistinctGames first_games;
    DistinctGames second_games;  // unused head to head
  };

  // The other entrants' scores are needed only for each case's best, and for a failure's value.
  bool needs_field() const {
    const Objective objective = matchup_.pair.rule.objective;
    const auto has_failures = [](const db::StoredPairing& pairing) {
      return std::ranges::any_of(pairing.totals.positions, [&](const db::PositionTotals& side) {
        return !side.faults.empty() || side.score.count < pairing.totals.rounds;
      });
    };
    if (objective == Objective::wins || objective == Objective::relative)
      return objective == Objective::relative;
    return std::ranges::any_of(matchup_.paired_rounds, [&](const PairedRounds& paired) {
      return has_failures(paired.first) || has_failures(paired.second);
    });
  }

  // These sources share their seeds.
  void read_sources(const db::Reader& reader, const std::vector<std::size_t>& indexes) {
    std::uint64_t end = 0;
    for (const std::size_t index : indexes) end = std::max(end, sources_[index].end_case);
    for (std::uint64_t first = 0; first < end; first += cases_per_chunk) {
      for (const std::size_t index : indexes) read_chunk(reader, index, first);
      all_.end_chunk();
      for (auto& [key, group] : groups_) group.end_chunk();
    }
  }

  void read_chunk(const db::Reader& reader, std::size_t index, std::uint64_t first) {
    Source& source = sources_[index];
    if (first >= source.end_case) return;
    const std::uint64_t end = std::min(first + cases_per_chunk, source.end_case);
    const auto read = [&](const db::StoredPairing& pairing, DistinctGames& games) {
      const bool with_replays = !games.is_full();
      Records records = reader.read_rounds(pairing.id, first * pairing.rotations,
                                           end * pairing.rotations, with_replays);
      games.add(records);
      return records;
    };
    const Records own = read(source.pairings.first, source.first_games);
    const Records separate =
        head_to_head_ ? Records() : read(source.pairings.second, source.second_games);
    const Records& other = head_to_head_ ? own : separate;
    const stats::PairedScoring& scoring = source.scoring;
    stats::Field field(first);
    for (const auto& [pairing, side] : source.pairings.field) {
      if (!needs_field_) break;
      field.add(results_by_case(
          reader.read_rounds(pairing, first * side.rotations, end * side.rotations, false), side));
    }
    const auto visit = [&](const stats::CaseResult& a, const stats::CaseResult& b) {
      add_case({index,
                scoring,
                field.at(a.index),
                {source.pairings.first, scoring.side(0), own, a},
                {source.pairings.second, scoring.side(1), other, b}});
    };
    stats::for_each_shared_case(results_by_case(own, scoring.side(0)),
                                results_by_case(other, scoring.side(1)), visit);
  }

  void add_case(const PairedCase& paired) {
    if (options_.slice.empty()) return all_.add(paired);
    std::set<GroupKey> keys;
    add_group_keys(keys, slice_, paired.first);
    add_group_keys(keys, slice_, paired.second);
    if (!keys.empty()) all_.add(paired);
    if (options_.slice.by.empty()) return;
    drop_blank_keys(keys);
    for (auto& key : keys) groups_.try_emplace(key, matchup_, options_).first->second.add(paired);
    slice_.check_group_count(groups_.size());
  }

  Comparison finish(ComparisonBuilder& builder, std::size_t group_count) const {
    bool repeats = !builder.sources().empty();
    std::size_t games = 0;
    std::size_t games_to_report = 0;
    bool counted_all = true;
    std::set<std::string> opponents;
    for (const std::size_t index : builder.sources()) {
      const Source& source = sources_[index];
      repeats = repeats && source.first_games.repeats() &&
                (head_to_head_ || source.second_games.repeats());
      for (const DistinctGames* counter : {&source.first_games, &source.second_games}) {
        games += counter->games();
        games_to_report += std::min(counter->games(), DistinctGames::max_counted);
        counted_all = counted_all && !counter->is_full();
      }
      for (const std::int64_t id : source.pairings.first.versions) {
        if (!head_to_head_ && id != matchup_.pair.versions[0])
          opponents.insert(matchup_.roster->name_of(id));
      }
    }
    Comparison comparison = builder.finish(group_count, repeats);
    comparison.is_partial = options_.max_cases < matchup_.end_case;
    comparison.distinct_games = games_to_report;
    comparison.opponents = {opponents.begin(), opponents.end()};
    if (!repeats && counted_all && 2 * games < comparison.evidence.rounds) {
      comparison.notes.push_back(
          fmt::format("The {} hold only {}, so the result speaks of those alone.",
                      plural(comparison.evidence.rounds, "round"), plural(games, "distinct game")));
    }
    return comparison;
  }

  const Matchup& matchup_;
  const CompareOptions& options_;
  const Slice& slice_;
  bool head_to_head_ = matchup_.pair.kind == ComparisonKind::head_to_head;
  bool needs_field_ = needs_field();
  std::vector<Source> sources_;  // as in Matchup::paired_rounds
  ComparisonBuilder all_;
  std::map<GroupKey, ComparisonBuilder> groups_;
};

}  // namespace

std::optional<double> Performance::share() const {
  if (points_at_stake == 0) return std::nullopt;
  return static_cast<double>(points) / points_at_stake;
}

void Performance::add(const Performance& other) {
  rounds += other.rounds;
  points += other.points;
  points_at_stake += other.points_at_stake;
  for (const auto& [verdict, count] : other.faults) faults[verdict] += count;
  score.add(other.score);
  cpu_ms.add(other.cpu_ms);
  peaks.add(other.peaks);
}

Performance Comparison::in_seat(unsigned seat) const {
  Performance both = entrants[0].by_seat[seat];
  both.add(entrants[1].by_seat[seat]);
  return both;
}

std::optional<unsigned> Comparison::favoured_seat() const {
  constexpr double min_standard_errors = 3.5;
  std::vector<unsigned> seats;  // that both have had
  for (unsigned seat = 0; seat < entrants[0].by_seat.size(); ++seat) {
    if (entrants[0].by_seat[seat].share() && entrants[1].by_seat[seat].share())
      seats.push_back(seat);
  }
  if (seats.size() < 2 || repeats_one_game) return std::nullopt;
  const auto share = [&](unsigned seat) { return in_seat(seat).share().value_or(0); };
  const auto [worst, best] = std::ranges::minmax(seats, {}, share);
  // The variance of a share is at most 1/4, and one seat's gain may be the other's loss.
  const double error =
      0.5 / std::sqrt(in_seat(worst).rounds) + 0.5 / std::sqrt(in_seat(best).rounds);
  return share(best) - share(worst) > min_standard_errors * error ? std::optional(best)
                                                                  : std::nullopt;
}

stats::SprtResult Comparison::sprt_result() const {
  return sprt && !repeats_one_game ? stats::sprt_result(evidence.sample, *sprt)
                                   : stats::SprtResult::undecided;
}

std::string Comparison::sprt_sentence() const {
  if (!sprt) return "";
  const stats::SprtResult result = sprt_result();
  const bool passed = result == stats::SprtResult::pass;
  const std::string lead = fmt::format("{}'s lead over {}", names[0], names[1]);
  const char* const unit = sprt->model == SprtModel::normalized ? "normalized Elo" : "Elo";
  const stats::Interval bounds = stats::sprt_bounds(sprt->alpha, sprt->beta);
  return fmt::format(
      "SPRT: {} (LLR {:.2f}, bounds {:.2f} and {:.2f}).",
      result == stats::SprtResult::undecided
          ? fmt::format("undecided. {} may be {:g} or {:g} {}", lead, sprt->elo0, sprt->elo1, unit)
          : fmt::format("{}. {} is nearer {:g} {} than {:g}", passed ? "pass" : "fail", lead,
                        passed ? sprt->elo1 : sprt->elo0, unit, passed ? sprt->elo0 : sprt->elo1),
      stats::gsprt_llr(evidence.sample, sprt->elo0, sprt->elo1, sprt->model), bounds.low,
      bounds.high);
}

std::string Comparison::pair_counts() const {
  const std::vector<std::uint64_t>& counts = evidence.sample.counts;
  if (kind != ComparisonKind::head_to_head || counts.size() != 5) return "";
  return join(transformed(counts, [](std::uint64_t count) { return std::to_string(count); }));
}

std::optional<double> Comparison::normalized_elo() const {
  if (kind != ComparisonKind::head_to_head || evidence.seeds() == 0) return std::nullopt;
  const double elo = stats::normalized_elo(evidence.sample);
  return std::isfinite(elo) ? std::optional(elo) : std::nullopt;
}

Comparison compare(const db::Reader& reader, const Matchup& matchup,
                   const CompareOptions& options) {
  const Roster& roster = *matchup.roster;
  const auto [first, second] = matchup.pair.versions;
  PairingList pairings;
  for (const PairedRounds& paired : matchup.paired_rounds)
    pairings.insert(pairings.end(), {&paired.first, &paired.second});
  const Slice slice(options.slice, roster, pairings);
  if (slice.uses_seat()) {
    throw InputError(
        "a comparison takes each seed in all its rotations, and --by seat shows each seat: leave "
        "out \"seat\"");
  }
  Comparison comparison = MatchupReader(matchup, options, slice).run(reader);
  if (comparison.kind == ComparisonKind::head_to_head && pairings.front()->rotations == 1) {
    comparison.notes.push_back(fmt::format(
        "Seats were not swapped: {} played only the first seat, so that seat's advantage is part "
        "of the result.",
        roster.name_of(pairings.front()->versions.front())));
  }
  if (roster.entry(first).limits != roster.entry(second).limits) {
    comparison.notes.emplace_back("The two played under different limits.");
  }
  if (comparison.by_scores && comparison.rule.version == 1 &&
      comparison.rule.objective == Objective::wins) {
    comparison.notes.emplace_back(first_rule_note);
  }
  return comparison;
}

}  // namespace tourney::analysis
