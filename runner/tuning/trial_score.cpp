#include "tuning/trial_score.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "schedule/verdict_plan.hpp"
#include "stats/objective_value.hpp"

namespace tourney::tuning {

TrialMeasure::TrialMeasure(const Tournament& tournament)
    : is_self_play(tournament.seats > 1 && tournament.opponents.empty()),
      direction(stats::direction_of(Objective::mean, tournament.info.payoff)) {
  const Objective objective = schedule::verdict_plan_of(tournament).objective();
  is_share = objective == Objective::wins && tournament.seats > 1;
  // A score relative to the case's best differs from its logarithm only by the case's own level.
  is_logarithmic = objective == Objective::log || objective == Objective::relative;
}

std::string TrialMeasure::unit() const {
  return is_share ? "Elo" : is_logarithmic ? "log score" : "score";
}

double TrialMeasure::value_of(double score) const {
  return direction *
         stats::value_of_score(score, is_logarithmic ? Objective::log : Objective::mean);
}

void TrialScore::add(const Records& records) {
  const std::vector<stats::CaseResult> own = stats::results_by_case(records, side_);
  // Without seat rows there are no scores and no faults.
  const std::vector<stats::CaseResult> rivals =
      measure_.is_self_play && !records.seats.empty()
          ? stats::results_by_case(records, {side_.seats, side_.rotations, side_.rivals, side_.own})
          : std::vector<stats::CaseResult>();
  const auto has_failed = [&](const stats::CaseResult& result) {
    return result.faults > 0 || (!measure_.is_share && result.failed > 0);
  };
  for (std::size_t at = 0; at < own.size(); ++at) {
    const bool failed = has_failed(own[at]);
    const bool rival_failed = at < rivals.size() && has_failed(rivals[at]);
    sums_.faults += failed ? 1 : 0;
    sums_.rival_faults += rival_failed ? 1 : 0;
    if (measure_.is_share) {
      values_.add(static_cast<double>(own[at].points) / side_.max_points());
    } else if (!failed && !rival_failed) {
      values_.add(measure_.value_of(own[at].clean_score) -
                  (rivals.empty() ? 0 : measure_.value_of(rivals[at].clean_score)));
    }
  }
  sums_.rounds += records.rounds.size();
  if (!sums_.reason) note_first_fault(records);
}

void TrialScore::note_first_fault(const Records& records) {
  constexpr std::size_t max_reason_bytes = 300;
  for (const SeatRow& row : records.seats) {
    if (row.verdict == Verdict::ok) continue;
    const unsigned position = position_of(row.seat, row.index % side_.rotations, side_.seats);
    const char* who = (side_.own >> position & 1U) != 0 ? ""
                      : measure_.is_self_play           ? "its rival, "
                                                        : "an opponent, ";
    sums_.reason = fmt::format("{}{}: {}", who, code_of(row.verdict),
                               printable_line(row.reason.substr(0, max_reason_bytes)));
    return;
  }
}

db::StoredTrial::Result TrialScore::result_of(const std::vector<TrialScore>& pairings,
                                              std::uint64_t meetings) {
  db::StoredTrial::Result result;
  stats::Moments values;
  for (const TrialScore& pairing : pairings) {
    values.add(pairing.values_);
    result.rounds += pairing.sums_.rounds;
    result.faults += pairing.sums_.faults;
    result.rival_faults += pairing.sums_.rival_faults;
    if (!result.reason) result.reason = pairing.sums_.reason;
  }
  result.faults = (result.faults + meetings - 1) / meetings;
  result.rival_faults = (result.rival_faults + meetings - 1) / meetings;
  result.mean = values.mean;
  if (values.count > 1)
    result.variance = values.squares / static_cast<double>((values.count - 1) * meetings);
  return result;
}

}  // namespace tourney::tuning
