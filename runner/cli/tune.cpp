// `tourney tune CONFIG` searches for an entrant's best parameters, and tests them.
#include "analysis/comparison.hpp"
#include "cli/run_flags.hpp"
#include "config/quantities.hpp"
#include "core/errors.hpp"
#include "report/tuning_text.hpp"
#include "tuning/tuning_run.hpp"

namespace tourney::cli {
namespace {

report::TuningResult stored_tuning_result(const std::string& database,
                                          const tuning::TuningSummary& summary, Values params) {
  const db::Reader reader(database);
  const auto stored = db::find_tuning(reader.connection(), summary.tournament);
  if (!stored) throw Failure("the tuning was removed from " + database);
  for (const auto& [name, value] : stored->steps.back().params) params[name] = value;
  report::TuningResult result{summary.tournament,
                              *stored,
                              std::move(params),
                              reader.version(summary.start_version).full_name(),
                              reader.version(summary.result_version).full_name(),
                              summary.result_version};
  for (const db::StoredPairing& pairing : reader.pairings(summary.tournament, false))
    result.test_rounds += pairing.totals.rounds;
  if (summary.result_version == summary.start_version) return result;
  const analysis::Matchup matchup = analysis::find_matchup(
      reader, {summary.result_version, summary.start_version, {}, summary.tournament});
  result.test = analysis::answer_for_pair(compare(reader, matchup, {.max_differences = 0}));
  return result;
}

class TuneCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text(
        {"CONFIG", "A TOML file with an entrant that has ranges in its params", "", true}, config_);
    arguments.number(
        {"--rounds", "The whole budget, with the final test (the config's `rounds`, or 20,000)",
         "N"},
        1, max_rounds, flags_.overrides.rounds);
    arguments.text({"--time", "How long to play for, such as 10min, in place of --rounds", "TIME"},
                   time_);
    arguments.text({"--entrant", "Which one to tune, if several have ranges", "NAME"},
                   choices_.entrant);
    arguments.flag({"--self-play", "Play the variants against each other, not against `opponent`"},
                   choices_.self_play);
    flags_.declare(arguments, false);
    flags_.declare_verdict_flags(arguments);
  }

  int run(const Invocation& invocation) override {
    if (time_ && flags_.overrides.rounds) throw InputError("give --rounds or --time, not both");
    std::optional<Duration> time;
    if (time_) time = config::parse_duration(*time_);
    const setup::TuningSetup setup =
        setup::tuning_from_config(config_, choices_, flags_.overrides_for(invocation));
    tuning::TuningSummary summary;
    flags_.play_with(invocation, [&] {
      summary = tuning::run_tuning(setup, time, flags_.options);
      return summary.rounds_played;
    });
    const report::TuningResult result =
        stored_tuning_result(invocation.database, summary, setup.variants->start_params());
    report::print_tuning_result(result, flags_.format.style());
    return result.has_only_faults() ? exit_negative : exit_done;
  }

 private:
  std::string config_;
  std::optional<std::string> time_;
  setup::TuningChoices choices_;
  RunFlags flags_;
};

const Registration<TuneCommand> tune_command({"tune", "Play",
                                              "Find an entrant's best parameters, and test them"});

}  // namespace
}  // namespace tourney::cli
