#include "tuning/final_test.hpp"

#include <algorithm>
#include <numeric>

#include "schedule/format.hpp"
#include "schedule/verdict_plan.hpp"
#include "stats/sequential.hpp"

namespace tourney::tuning {

FinalTest::FinalTest(const Tournament& tournament) : tournament_(tournament), cases_(tournament) {
  std::vector<Entrant>& entrants = tournament_.entrants;
  if (tournament_.opponents.empty()) entrants.resize(1);
  entrants.insert(entrants.begin(), Entrant(entrants.front()));
  entrants[1].is_stored = true;  // It plays beside a later version of its name.
  for (std::size_t& opponent : tournament_.opponents) ++opponent;
  const auto pairings = schedule::next_stage(tournament_, {}).value_or(schedule::Stage{}).pairings;
  for (const Pairing& pairing : pairings) {
    step_ = std::lcm(step_, pairing.rotations());
    min_rotations_ = std::min(min_rotations_, pairing.rotations());
  }
  rounds_per_step_ = step_ * pairings.size();
}

std::uint64_t FinalTest::rounds_within(std::uint64_t budget) const {
  const std::uint64_t max_steps = cases_.max_test_cases() / (step_ / min_rotations_);
  return std::min(budget / rounds_per_step_, max_steps) * rounds_per_step_;
}

std::uint64_t FinalTest::share_of(std::uint64_t budget) const {
  const std::uint64_t usual = std::max(budget / test_share, min_rounds());
  // With fewer cases, a mean score gets a verdict only if its lead is huge.
  const std::uint64_t for_mean = stats::min_quick_values * rounds_per_step_;
  const bool needs_more = schedule::verdict_plan_of(tournament_).objective() != Objective::wins &&
                          usual < for_mean && for_mean <= 2 * usual;
  return rounds_within(needs_more ? for_mean : usual);
}

Tournament FinalTest::without_result() const {
  Tournament tournament = tournament_;
  tournament.entrants.erase(tournament.entrants.begin() + 1);
  for (std::size_t& opponent : tournament.opponents) --opponent;
  return tournament;
}

Tournament FinalTest::with_result(const Entrant& result, std::uint64_t budget) const {
  Tournament test = tournament_;
  test.entrants.front() = result;
  cases_.choose_test_cases(test, rounds_within(budget) / rounds_per_step_, step_);
  return test;
}

}  // namespace tourney::tuning
