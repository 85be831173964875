#include "db/tuning_tables.hpp"

#include <fmt/format.h>

#include "core/json.hpp"
#include "db/connection.hpp"

namespace tourney::db {
namespace {

std::vector<TunedParameter> read_tuned_parameters(Connection& connection, std::int64_t tournament) {
  std::vector<TunedParameter> parameters;
  for (Cursor row = connection.select("SELECT name, scale, matters, gain, error FROM "
                                      "tuning_parameter WHERE tournament = ? ORDER BY place",
                                      tournament);
       row.next();) {
    TunedParameter& one = parameters.emplace_back();
    row.read(one.name, one.scale, one.matters, one.gain, one.error);
  }
  for (Cursor row = connection.select("SELECT parameter, value, change, error FROM tuning_effect"
                                      " WHERE tournament = ? ORDER BY parameter, place",
                                      tournament);
       row.next();) {
    std::size_t parameter = 0;
    TunedParameter::Effect effect;
    row.read(parameter, effect.value, effect.change, effect.error);
    connection.expect(parameter < parameters.size(), "a tuned parameter is missing");
    parameters[parameter].effects.push_back(std::move(effect));
  }
  return parameters;
}

}  // namespace

std::optional<StoredTuning> find_tuning(Connection& connection, std::int64_t tournament) {
  Cursor found = connection.select(
      "SELECT entrant, unit, budget, earlier_test, is_chosen FROM tuning WHERE tournament = ?",
      tournament);
  if (!found.next()) return std::nullopt;
  StoredTuning tuning;
  found.read(tuning.entrant, tuning.unit, tuning.budget, tuning.earlier_test, tuning.is_chosen);
  Cursor counts = connection.select(
      "SELECT count(rounds), sum(faults + rival_faults > 0), sum(max(faults, rival_faults) >= "
      "cases),"
      " sum(rounds) FROM tuning_trial WHERE tournament = ?",
      tournament);
  if (counts.next())
    counts.read(tuning.trials, tuning.faulty_trials, tuning.failed_trials, tuning.trial_rounds);
  for (Cursor row = connection.select("SELECT generation, rounds, params FROM tuning_step"
                                      " WHERE tournament = ? ORDER BY generation",
                                      tournament);
       row.next();) {
    TuningStep& step = tuning.steps.emplace_back();
    std::string params;
    row.read(step.generation, step.rounds, params);
    step.params = values_from_json(params);
  }
  connection.expect(!tuning.steps.empty(), "a tuning has no start");
  tuning.parameters = read_tuned_parameters(connection, tournament);
  for (const TuningStep& step : tuning.steps) {
    for (const TunedParameter& parameter : tuning.parameters)
      connection.expect(step.params.contains(parameter.name), "a tuned value is missing");
  }
  return tuning;
}

void save_tuning_step(Connection& connection, std::int64_t tournament, const TuningStep& step) {
  connection.run("REPLACE INTO tuning_step VALUES (?, ?, ?, ?)", tournament, step.generation,
                 step.rounds, to_json_text(step.params));
}

void save_tuning(Connection& connection, std::int64_t tournament, const StoredTuning& tuning) {
  connection.run("REPLACE INTO tuning VALUES (?, ?, ?, ?, ?, ?)", tournament, tuning.entrant,
                 tuning.unit, tuning.budget, tuning.earlier_test, tuning.is_chosen);
  save_tuning_step(connection, tournament, tuning.steps.back());
  connection.run("DELETE FROM tuning_effect WHERE tournament = ?", tournament);
  for (std::size_t at = 0; at < tuning.parameters.size(); ++at) {
    const TunedParameter& one = tuning.parameters[at];
    connection.run("REPLACE INTO tuning_parameter VALUES (?, ?, ?, ?, ?, ?, ?)", tournament, at,
                   one.name, one.scale, one.matters, one.gain, one.error);
    for (std::size_t place = 0; place < one.effects.size(); ++place) {
      const auto& [value, change, error] = one.effects[place];
      connection.run("INSERT INTO tuning_effect VALUES (?, ?, ?, ?, ?, ?)", tournament, at, place,
                     value, change, error);
    }
  }
}

std::vector<StoredTrial> read_trials(Connection& connection, std::int64_t tournament) {
  std::vector<StoredTrial> trials;
  for (Cursor row = connection.select(
           "SELECT number, generation, params, rival_params, first_case, cases, rounds, mean,"
           " variance, faults, rival_faults, reason FROM tuning_trial WHERE tournament = ?"
           " ORDER BY number",
           tournament);
       row.next();) {
    StoredTrial& trial = trials.emplace_back();
    std::string params;
    std::optional<std::string> rival_params;
    std::optional<std::uint64_t> rounds;
    row.read(trial.number, trial.generation, params, rival_params, trial.first_case, trial.cases,
             rounds);
    trial.params = values_from_json(params);
    if (rival_params) trial.rival_params = values_from_json(*rival_params);
    if (!rounds) continue;
    StoredTrial::Result& result = trial.result.emplace(StoredTrial::Result{*rounds});
    row.read(result.mean, result.variance, result.faults, result.rival_faults, result.reason);
  }
  return trials;
}

void save_trial(Connection& connection, std::int64_t tournament, const StoredTrial& trial) {
  std::optional<std::string> rival_params;
  if (trial.rival_params) rival_params = to_json_text(*trial.rival_params);
  const StoredTrial::Result result = trial.result.value_or(StoredTrial::Result{});
  connection.run("REPLACE INTO tuning_trial VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 tournament, trial.number, trial.generation, to_json_text(trial.params),
                 rival_params, trial.first_case, trial.cases,
                 trial.result ? std::optional(result.rounds) : std::nullopt, result.mean,
                 result.variance, result.faults, result.rival_faults, result.reason);
}

void remove_unplayed_trials(Connection& connection, std::int64_t tournament) {
  connection.run("DELETE FROM tuning_trial WHERE tournament = ? AND rounds IS NULL", tournament);
}

void remove_tuning(Connection& connection, std::int64_t tournament) {
  for (const char* table :
       {"tuning", "tuning_trial", "tuning_step", "tuning_parameter", "tuning_effect"}) {
    connection.run(fmt::format("DELETE FROM {} WHERE tournament = ?", table), tournament);
  }
}

}  // namespace tourney::db
