// Reads and writes what `tourney tune` stores beside its tournament.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/values.hpp"

namespace tourney::db {

class Connection;

// See migrations/006_tuning.sql for the meaning of the fields.
struct StoredTrial {
  struct Result {
    std::uint64_t rounds = 0;
    double mean = 0;
    double variance = 0;
    std::uint64_t faults = 0;
    std::uint64_t rival_faults = 0;
    std::optional<std::string> reason;
  };
  std::uint64_t number = 0;  // from 1
  std::uint64_t generation = 0;
  Values params;
  std::optional<Values> rival_params;
  std::uint64_t first_case = 0;
  std::uint64_t cases = 0;
  std::optional<Result> result;
};

struct TuningStep {
  std::uint64_t generation = 0;
  std::uint64_t rounds = 0;
  Values params;
};

struct TunedParameter {
  struct Effect {
    std::string value;
    double change = 0;
    double error = 0;
  };
  std::string name;
  std::string scale;
  bool matters = false;
  double gain = 0;
  double error = 0;
  std::vector<Effect> effects;
};

struct StoredTuning {
  std::string entrant;
  std::string unit;
  std::uint64_t budget = 0;
  std::uint64_t earlier_test = 0;
  bool is_chosen = false;
  std::vector<TuningStep> steps;  // at least the start
  std::vector<TunedParameter> parameters;

  // Counted from the played trials, and never saved.
  std::uint64_t trials = 0;
  std::uint64_t faulty_trials = 0;
  std::uint64_t failed_trials = 0;  // those with a fault on every case
  std::uint64_t trial_rounds = 0;
};

std::optional<StoredTuning> find_tuning(Connection& connection, std::int64_t tournament);
// Of the steps it writes only the last.
void save_tuning(Connection& connection, std::int64_t tournament, const StoredTuning& tuning);
void save_tuning_step(Connection& connection, std::int64_t tournament, const TuningStep& step);

std::vector<StoredTrial> read_trials(Connection& connection, std::int64_t tournament);
void save_trial(Connection& connection, std::int64_t tournament, const StoredTrial& trial);
void remove_unplayed_trials(Connection& connection, std::int64_t tournament);
void remove_tuning(Connection& connection, std::int64_t tournament);

}  // namespace tourney::db
