// tourney judge: plays one program on the tests of a contest, and gives a verdict.

#include "cli/advice.hpp"
#include "cli/judge_submissions.hpp"
#include "cli/override_flags.hpp"
#include "cli/package_scores.hpp"
#include "cli/run_flags.hpp"
#include "config/tournament_keys.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "external/referee_kind.hpp"
#include "report/judgement_text.hpp"

namespace tourney::cli {
namespace {

// The user's command line, changed to play only `test`.
std::string repeat_command(const Invocation& invocation, std::uint64_t test) {
  Strings words;
  auto word = invocation.words.begin();
  for (; word != invocation.words.end() && *word != "--"; ++word) {
    if (*word == "--tests" || *word == "--test" || *word == "--cases") {
      ++word;
    } else if (!word->starts_with("--tests=") && !word->starts_with("--test=") &&
               !word->starts_with("--cases=") && *word != "--keep-going") {
      words.push_back(*word);
    }
  }
  words.insert(words.end(), {"--test", std::to_string(test)});
  words.insert(words.end(), word, invocation.words.end());
  return shell_join(words);
}

class JudgeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text({"GAME", "A game's name, library, TOML file or problem package", "", true},
                   request_.game);
    arguments.number({"--tests", "How many tests (default: the contest's)", "N"}, 1, max_rounds,
                     request_.tests);
    arguments.number({"--test", "Only this test, from 1", "K"}, 1, max_rounds, request_.only_test);
    arguments.number({"--rounds-per-test", "Rounds that one process plays", "T"}, 1,
                     config::max_batch_size, request_.rounds_per_test);
    arguments.flag({"--keep-going", "Go on after a failed test"}, request_.keep_going);
    arguments.flag({"--submissions", "Check a package's labelled solutions against their folders"},
                   submissions_);
    flags_.declare(arguments);
    declare_entrant_flags(arguments, flags_.overrides);
  }

  int run(const Invocation& invocation) override {
    request_.command = invocation.after_dashes;
    if (flags_.overrides.cases && (request_.tests || request_.only_test)) {
      throw InputError("--cases says which tests to play, so it takes no --tests or --test");
    }
    if (submissions_) return judge_submissions(request_, flags_, invocation);
    if (request_.command.empty()) {
      throw InputError("give the program after --, as in: tourney judge GAME -- ./solution");
    }
    const Tournament tournament =
        setup::tournament_for_judge(request_, flags_.overrides_for(invocation));
    // A verdict must be about the program as it runs now, with whatever it imports.
    flags_.options.restart_if_finished = true;
    const analysis::BestScores best(invocation.database, tournament);
    report::LiveCaseTable live(tournament.case_names);
    if (shows_cases_live(tournament)) {
      flags_.options.show_progress = flags_.options.logs_faults = false;
      flags_.options.on_stored = [&](const Records& records) {
        std::vector<analysis::TestResult> tests;
        analysis::add_tests(tests, records, 0, tournament);
        for (analysis::TestResult& test : tests) {
          best.rate(test);
          live.print(test);
        }
      };
    }
    const engine::RunSummary summary = flags_.play(tournament, invocation);
    if (!summary.complete) throw InputError("the program's files changed while it was judged");

    const db::Reader reader(invocation.database);
    auto judgement = analysis::judgement_of(reader, tournament, summary.enrolment, best);
    const auto groups = stored_group_scores(reader, tournament, summary.enrolment);
    if (!groups.empty() && !judgement.tests.empty()) judgement.groups = groups.front();
    report::NamedCommands commands;
    if (judgement.failed_test && judgement.outcome.failed_round) {
      const std::string round = std::to_string(*judgement.outcome.failed_round);
      commands = {{"replay", invocation.suggest("replay " + round + game_flag(tournament.game))},
                  {"rerun", invocation.suggest("rerun " + round)},
                  {"repeat", repeat_command(invocation, *judgement.failed_test)}};
    }
    report::print_judgement(judgement, commands, flags_.format.get(), live.rows());
    return judgement.outcome.verdict() == Verdict::ok ? exit_done : exit_negative;
  }

 private:
  bool shows_cases_live(const Tournament& tournament) const {
    return flags_.format.get() == report::OutputFormat::table &&
           tournament.info.payoff != Payoff::ranks && !tournament.game.is_plugin() &&
           !external::is_package_game(tournament.game);
  }

  setup::JudgeRequest request_;
  bool submissions_ = false;
  RunFlags flags_;
};

const Registration<JudgeCommand> judge_command(
    {"judge", "Play", "Judge a program as the contest does: judge GAME -- COMMAND...", true});

}  // namespace
}  // namespace tourney::cli
