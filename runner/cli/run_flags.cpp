#include "cli/run_flags.hpp"

#include "cli/override_flags.hpp"
#include "core/errors.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/text.hpp"

namespace tourney::cli {

void RunFlags::declare(Arguments& arguments, bool with_cases) {
  arguments.number({"--jobs,-j", "Rounds to play at once (default: one per core)", "N"}, 1, 4096,
                   jobs_);
  if (with_cases) {
    arguments.text(
        {"--cases",
         "Only these cases of a referee program: numbers, ranges or names, as in 1-100,250",
         "LIST"},
        overrides.cases);
  }
  arguments.text(
      {"--max-log", "The most to keep of each log or output of a round (default: 64MiB)", "SIZE"},
      overrides.max_log);
  declare_game_flags(arguments, overrides);
  declare_limit_flags(arguments, overrides);
  format.declare(arguments);
  arguments.flag({"--quiet,-q", "Show no progress"}, quiet_);
}

void RunFlags::declare_verdict_flags(Arguments& arguments) {
  scoring_.declare(arguments);
  format.declare_verbose(arguments);
}

const setup::Overrides& RunFlags::overrides_for(const Invocation& invocation) {
  overrides.database = invocation.database;
  overrides.jobs = jobs();
  overrides.quiet = quiet_;
  overrides.scoring = scoring_.get();
  return overrides;
}

void RunFlags::complete_options(const Invocation& invocation) {
  options.database = invocation.database;
  options.jobs = jobs();
  options.show_progress = options.show_progress && !quiet_;
  options.restore = [this](const Tournament& tournament, std::int64_t version,
                           const Entrant& successor) {
    setup::Overrides confined = overrides;
    confined.sandbox = successor.player.sandbox;
    return setup::restore_entrant(version,
                                  {tournament.game, tournament.settings.front(), tournament.seats},
                                  tournament.limits, confined, client_);
  };
}

engine::RunSummary RunFlags::play(const Tournament& tournament, const Invocation& invocation) {
  engine::RunSummary summary;
  play_with(invocation, [&] {
    summary = engine::TournamentRun(tournament, options).play();
    return summary.rounds_played;
  });
  return summary;
}

void RunFlags::play_with(const Invocation& invocation,
                         const std::function<std::uint64_t()>& play_rounds) {
  complete_options(invocation);
  const Clock::time_point began = Clock::now();
  try {
    catch_interrupts();
    const std::uint64_t rounds = play_rounds();
    if (rounds != 0 && !quiet_)
      log_info("played {} in {}", plural(rounds, "round"), duration_text(Clock::now() - began));
  } catch (const Interrupted&) {
    log_warning("interrupted; whole batches are stored. To resume:\n  {}",
                printable_line(shell_join(invocation.words)));
    throw;
  }
}

}  // namespace tourney::cli
