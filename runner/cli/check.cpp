// tourney check: tries a config's entrants for a few rounds, or tests a game's rules.
#include <fmt/format.h>

#include "cli/override_flags.hpp"
#include "cli/result_options.hpp"
#include "config/document.hpp"
#include "core/text.hpp"
#include "engine/trial_rounds.hpp"
#include "worker/worker_client.hpp"

namespace tourney::cli {
namespace {

// A config may have any file name. A TOML file with no [[entrant]] describes only a game.
bool is_config(const std::string& argument) try {
  return config::read_document(argument).root.find("entrant") != nullptr;
} catch (const InputError&) {
  return false;  // If it was meant as TOML, reading it as a game gives the same error.
}

class CheckCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text({"CONFIG", "A config, or a game's name, library or TOML file", "", true},
                   argument_);
    arguments.number({"--rounds", "Random rounds for the game (default: 100)", "N"}, 1, 1'000'000,
                     rounds_);
    declare_game_flags(arguments, overrides_);
    declare_limit_flags(arguments, overrides_);
    format_.declare(arguments);
  }

  int run(const Invocation& invocation) override {
    overrides_.database = invocation.database;
    if (is_config(argument_)) {
      const Tournament tournament = setup::tournament_from_config(argument_, overrides_);
      const auto trials = engine::play_trial_rounds(tournament, invocation.database);
      if (tournament.game.is_plugin())
        audit({tournament.game, tournament.settings.front(), tournament.seats}, 20);
      for (const engine::TrialResult& trial : trials) add(trial.subject, trial.findings);
    } else {
      audit(setup::resolve_game(argument_, overrides_).setup, 100);
    }
    report::print(table_, format_.get());
    if (format_.get() == report::OutputFormat::table) {
      fmt::print("\n{}\n", failures_ != 0   ? plural(failures_, "check") + " failed."
                           : warnings_ != 0 ? "No check failed, but see the " +
                                                  plural(warnings_, "warning") + " above."
                                            : "All is well.");
    }
    return failures_ == 0 ? exit_done : exit_negative;
  }

 private:
  void audit(const GameSetup& game_setup, std::uint64_t rounds) {
    const std::optional<std::uint64_t> seed = setup::read_seed(nullptr, overrides_);
    const SeedKey key = seed ? key_from_seed(*seed) : secret_key();
    add(game_setup.game.name,
        worker::WorkerClient().audit(game_setup, key, rounds_.value_or(rounds)));
  }

  void add(const std::string& subject, const std::vector<CheckResult>& findings) {
    for (const CheckResult& result : findings) {
      table_.rows.push_back({subject, result.check, result.status_name(), result.detail});
      failures_ += result.status == CheckResult::Status::failed ? 1 : 0;
      warnings_ += result.status == CheckResult::Status::warned ? 1 : 0;
    }
  }

  std::string argument_;
  std::optional<std::uint64_t> rounds_;
  setup::Overrides overrides_;
  FormatOption format_;
  report::Table table_{{"subject", "check", "result", "detail"}};
  std::uint64_t failures_ = 0;
  std::uint64_t warnings_ = 0;
};

const Registration<CheckCommand> check_command(
    {"check", "Play", "Try a config's entrants for a few rounds, or a game's rules"});

}  // namespace
}  // namespace tourney::cli
