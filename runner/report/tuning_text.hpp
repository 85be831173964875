// Prints the result of `tourney tune`: the verdict, the line to paste, and what mattered.
#pragma once

#include <optional>
#include <string>

#include "analysis/answer.hpp"
#include "db/tuning_tables.hpp"
#include "report/printer.hpp"

namespace tourney::report {

struct TuningResult {
  std::int64_t tournament = 0;
  db::StoredTuning tuning;
  Values params;        // all of the entrant's, also those that were not tuned
  std::string start;    // "mine@1"
  std::string version;  // "mine@2"
  std::int64_t version_id = 0;
  std::optional<analysis::Answer> test;  // empty if the result is the start
  std::uint64_t test_rounds = 0;

  bool has_only_faults() const {
    return tuning.trials > 0 && tuning.failed_trials == tuning.trials;
  }
};

// A row for each parameter, with its start, its best value so far and its effect.
Table parameter_table(const db::StoredTuning& tuning);
// "1,200 trials played 16,000 rounds."
Strings trial_notes(const db::StoredTuning& tuning);

void print_tuning_result(const TuningResult& result, const Style& style);

}  // namespace tourney::report
