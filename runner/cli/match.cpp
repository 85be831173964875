// tourney match: plays entrants until a stopping rule decides which is better.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "cli/advice.hpp"
#include "cli/command.hpp"
#include "cli/override_flags.hpp"
#include "cli/run_flags.hpp"
#include "config/quantities.hpp"
#include "config/tournament_keys.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "report/comparison_text.hpp"

namespace tourney::cli {
namespace {

StopSettings parse_sprt(const std::string& bounds) {
  constexpr double max_elo = 2000;
  StopSettings stop{.rule = StopRule::sprt};
  char stray = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the range is checked below.
  const int read = std::sscanf(bounds.c_str(), "%lf ,%lf %c", &stop.elo0, &stop.elo1, &stray);
  if (read == 2 && -max_elo <= stop.elo0 && stop.elo0 < stop.elo1 && stop.elo1 <= max_elo)
    return stop;
  throw InputError(fmt::format(
      "--sprt {}: expected two Elo differences within {} of 0, the lower first, such as 0,10",
      bounds, max_elo));
}

class MatchCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text({"GAME", "A game's name, library, problem package or TOML file", "", true},
                   request_.game);
    arguments.list({"ENTRANT",
                    "Two or more: a strategy, library, source file, \"command\", name@version or "
                    "git:REV:PATH. NAME=... names one",
                    "", true},
                   request_.entrants);
    arguments.list(
        {"--against", "Each plays this opponent, rather than the others; repeat it for a pool",
         "ENTRANT"},
        request_.against);
    arguments.number(
        {"--rounds", "The most rounds for a pairing (10,000; with --sprt, 200,000)", "N"}, 1,
        max_rounds, flags_.overrides.rounds);
    arguments.text({"--time", "The most time to play for, such as 5min", "TIME"}, time_);
    arguments.text(
        {"--sprt",
         "Test the FIRST entrant: exit 0 if its lead over the second is nearer ELO1 than "
         "ELO0, and 1 if not or undecided",
         "ELO0,ELO1"},
        sprt_);
    arguments.choice({"--sprt-model", "The kind of Elo in --sprt (default: logistic)", "MODEL"},
                     sprt_model_names, sprt_model_);
    arguments.number(
        {"--batch", "The most cases that one process plays (50, or fewer if they are slow)", "N"},
        1, config::max_batch_size, flags_.overrides.batch);
    flags_.declare(arguments);
    flags_.declare_verdict_flags(arguments);
    declare_entrant_flags(arguments, flags_.overrides);
  }

  int run(const Invocation& invocation) override {
    const Tournament tournament = checked_tournament(invocation);
    const db::Enrolment enrolment = flags_.play(tournament, invocation).enrolment;

    const db::Reader reader(invocation.database);
    const analysis::MatchResult result = analysis::match_result_of(
        reader, reader.tournament(enrolment.tournament), {.max_differences = 0});
    report::print_match_result(result, flags_.format.style(), [&](const std::string& rest) {
      return invocation.suggest(rest + game_flag(tournament.game));
    });
    const bool passed =
        !result.comparisons.empty() &&
        std::ranges::all_of(result.comparisons, [](const analysis::Comparison& each) {
          return each.sprt_result() == stats::SprtResult::pass;
        });
    return sprt_ && !passed ? exit_negative : exit_done;
  }

 private:
  Tournament checked_tournament(const Invocation& invocation) {
    if (request_.entrants.size() < 2 && request_.against.empty()) {
      throw InputError("a match needs two entrants; one may be named twice");
    }
    if (sprt_ && request_.entrants.size() > 2) {
      throw InputError("--sprt tests the first entrant against the second: name just two");
    }
    request_.stop = sprt_ ? parse_sprt(*sprt_) : StopSettings{.rule = StopRule::betting};
    if (!sprt_model_.empty() && !sprt_) throw InputError("--sprt-model needs --sprt ELO0,ELO1");
    if (sprt_model_ == "normalized") request_.stop.model = SprtModel::normalized;
    if (time_) request_.stop.time = config::parse_duration(*time_);
    Tournament tournament = setup::tournament_for_match(request_, flags_.overrides_for(invocation));
    for (const Entrant& entrant : tournament.entrants) {
      if (entrant.failure)
        throw InputError(fmt::format("{} cannot play: {}", entrant.name, *entrant.failure));
    }
    return tournament;
  }

  setup::MatchRequest request_;
  std::optional<std::string> sprt_;
  std::string sprt_model_;
  std::optional<std::string> time_;
  RunFlags flags_;
};

const Registration<MatchCommand> match_command({"match", "Play",
                                                "Play until it is clear which entrant is better"});

}  // namespace
}  // namespace tourney::cli
