#include "tuning/trial_score.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "schedule/verdict_plan.hpp"
#include "stats/objective_value.hpp"
#include "stats/paired_scoring.hpp"

namespace tourney::tuning {

TrialMeasure::TrialMeasure(const Tournament& tournament)
    : payoff(tournament.info.payoff),
      is_self_play(tournament.seats > 1 && tournament.opponents.empty()) {
  const Objective objective = schedule::verdict_plan_of(tournament).objective();
  is_share = objective == Objective::wins;
  is_paired = is_share && !is_self_play && (payoff != Payoff::ranks || tournament.seats == 1);
  // A score relative to the case's best differs from its logarithm only by the case's own level.
  is_logarithmic = objective == Objective::log || objective == Objective::relative;
  const std::optional<ScoreRange>& range = tournament.scoring.range;
  if (!is_share && !is_self_play && (range || payoff == Payoff::high_score))
    failure_value = value_of(range ? stats::worst_of(*range, payoff) : 0);
}

std::string TrialMeasure::unit() const {
  return is_share ? "Elo" : is_logarithmic ? "log score" : "score";
}

double TrialMeasure::value_of(double score) const {
  return stats::direction_of(Objective::mean, payoff) *
         stats::value_of_score(score, is_logarithmic ? Objective::log : Objective::mean);
}

void TrialScore::add(const Records& records, std::size_t copy) {
  sums_.rounds += records.rounds.size();
  if (!reasons_.at(copy)) note_first_fault(records, copy);
  const auto append = [&](std::size_t who, const stats::Side& side) {
    const std::vector<stats::CaseResult> results = stats::results_by_case(records, side);
    unmatched_.at(who).insert(unmatched_.at(who).end(), results.begin(), results.end());
  };
  append(copy, side_);
  if (measure_->is_self_play) append(1, {side_.seats, side_.rotations, side_.rivals, side_.own});
  auto& [own, rivals] = unmatched_;
  const bool has_rival = measure_->has_rival();
  const std::size_t count = has_rival ? std::min(own.size(), rivals.size()) : own.size();
  for (std::size_t at = 0; at < count; ++at) add_case(own[at], has_rival ? &rivals[at] : nullptr);
  own.erase(own.begin(), own.begin() + static_cast<std::ptrdiff_t>(count));
  if (has_rival) rivals.erase(rivals.begin(), rivals.begin() + static_cast<std::ptrdiff_t>(count));
}

void TrialScore::add_case(const stats::CaseResult& own, const stats::CaseResult* rival) {
  const auto has_failed = [&](const stats::CaseResult& result) {
    return result.faults > 0 || (!measure_->is_share && result.failed > 0);
  };
  const bool failed = has_failed(own);
  const bool rival_failed = rival != nullptr && has_failed(*rival);
  sums_.faults += failed ? 1 : 0;
  sums_.rival_faults += rival_failed ? 1 : 0;
  if (measure_->is_paired && rival != nullptr) {
    const stats::PairedScoring scoring(side_, side_, measure_->payoff, Objective::wins, false);
    values_.add(scoring.score(own, *rival));
  } else if (measure_->is_share) {
    values_.add(static_cast<double>(own.points) / side_.max_points());
  } else if (!failed && !rival_failed) {
    values_.add(measure_->value_of(own.clean_score) -
                (rival == nullptr ? 0 : measure_->value_of(rival->clean_score)));
  }
}

void TrialScore::note_first_fault(const Records& records, std::size_t copy) {
  constexpr std::size_t max_reason_bytes = 300;
  for (const SeatRow& row : records.seats) {
    if (row.verdict == Verdict::ok) continue;
    const unsigned position = position_of(row.seat, row.index % side_.rotations, side_.seats);
    const bool is_own = (side_.own >> position & 1U) != 0;
    const char* who = is_own && copy == 0                ? ""
                      : is_own || measure_->is_self_play ? "its rival, "
                                                         : "an opponent, ";
    reasons_.at(copy) = fmt::format("{}{}: {}", who, code_of(row.verdict),
                                    printable_line(row.reason.substr(0, max_reason_bytes)));
    return;
  }
}

db::StoredTrial::Result TrialScore::result_of(const std::vector<TrialScore>& scores,
                                              std::uint64_t meetings) {
  db::StoredTrial::Result result;
  stats::Moments values;
  for (const TrialScore& score : scores) {
    values.add(score.values_);
    result.rounds += score.sums_.rounds;
    result.faults += score.sums_.faults;
    result.rival_faults += score.sums_.rival_faults;
    for (const auto& reason : score.reasons_) {
      if (!result.reason) result.reason = reason;
    }
  }
  result.faults = (result.faults + meetings - 1) / meetings;
  result.rival_faults = (result.rival_faults + meetings - 1) / meetings;
  result.mean = values.mean;
  if (values.count > 1)
    result.variance = values.squares / static_cast<double>((values.count - 1) * meetings);
  return result;
}

}  // namespace tourney::tuning
