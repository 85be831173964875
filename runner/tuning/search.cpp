#include "tuning/search.hpp"

#include <algorithm>

namespace tourney::tuning {

Search::Search(db::Store& store, std::int64_t tournament, const SearchSpace& space,
               optimiser::Problem problem, db::StoredTuning& state)
    : store_(store),
      tournament_(tournament),
      space_(space),
      optimiser_(std::move(problem)),
      state_(state) {
  std::vector<db::StoredTrial> stored;
  store_.transact([&](db::Connection& file) { stored = db::read_trials(file, tournament_); });
  for (db::StoredTrial& trial : stored) {
    if (!trials_.empty() && trials_.back().generation != trial.generation) observe_trials();
    last_number_ = trial.number;
    trials_.push_back(std::move(trial));
  }
  if (!trials_.empty() && trials_.back().generation <= state_.steps.back().generation)
    observe_trials();
}

std::uint64_t Search::planned_cases() const {
  std::uint64_t cases = 0;
  for (const db::StoredTrial& trial : trials_) cases += trial.cases;
  return cases;
}

bool Search::begin_generation(std::uint64_t cases_left) {
  for (const optimiser::Trial& planned : optimiser_.next_generation(cases_left)) {
    db::StoredTrial& trial = trials_.emplace_back(db::StoredTrial{
        ++last_number_, state_.steps.back().generation + 1, space_.values_at(planned.point)});
    if (planned.rival) trial.rival_params = space_.values_at(*planned.rival);
    trial.first_case = planned.first_case;
    trial.cases = planned.cases;
    save(trial);
  }
  return !trials_.empty();
}

void Search::save(const db::StoredTrial& trial) {
  store_.transact([&](db::Connection& file) { db::save_trial(file, tournament_, trial); });
  if (!trial.result) return;
  ++state_.trials;
  state_.trial_rounds += trial.result->rounds;
}

// The optimiser is told the rounded values that were played, which a later run can read back.
void Search::observe_trials() {
  std::vector<optimiser::Trial> played;
  std::vector<optimiser::Outcome> outcomes;
  for (const db::StoredTrial& trial : trials_) {
    if (!trial.result) continue;
    played.push_back({space_.point_of(trial.params), {}, trial.first_case, trial.cases});
    if (trial.rival_params) played.back().rival = space_.point_of(*trial.rival_params);
    const db::StoredTrial::Result& result = *trial.result;
    outcomes.push_back({result.mean, result.variance, result.faults, result.rival_faults});
    earlier_cases_ += trial.cases;
  }
  if (!played.empty()) optimiser_.observe(played, outcomes);
  trials_.clear();
}

void Search::end_generation() {
  observe_trials();
  state_.steps.push_back({state_.steps.back().generation + 1, state_.trial_rounds,
                          space_.values_at(optimiser_.best())});
  if (Clock::now() >= effects_due_) save_state();
  store_.transact([&](db::Connection& file) {
    db::remove_unplayed_trials(file, tournament_);
    db::save_tuning_step(file, tournament_, state_.steps.back());
  });
}

void Search::save_state() {
  const Clock::time_point began = Clock::now();
  const std::vector<optimiser::Effect> effects = optimiser_.effects();
  state_.parameters.clear();
  for (std::size_t at = 0; at < effects.size(); ++at) {
    const config::Tunable& tunable = space_.tunables()[at];
    const char* scale = !tunable.choices.empty() ? "choices"
                        : tunable.is_logarithmic ? "log"
                                                 : "linear";
    const optimiser::Effect& effect = effects[at];
    db::TunedParameter& parameter = state_.parameters.emplace_back(db::TunedParameter{
        tunable.name, scale, effect.matters, 0 - effect.at_start.change, effect.at_start.error});
    for (const auto [position, change, error] : effect.curve)
      parameter.effects.push_back({to_text(space_.value_at(at, position)), change, error});
  }
  store_.transact([&](db::Connection& file) { db::save_tuning(file, tournament_, state_); });
  // Only the live page waits for the effects, so they must cost little of the time.
  effects_due_ = Clock::now() +
                 std::max<Duration>(std::chrono::milliseconds(250), 50 * (Clock::now() - began));
}

}  // namespace tourney::tuning
