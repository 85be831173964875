// tourney standings: prints a tournament's ranking.
#include <fmt/format.h>

#include <cmath>

#include "analysis/roster.hpp"
#include "cli/command.hpp"
#include "cli/result_options.hpp"
#include "config/tournament_keys.hpp"
#include "core/errors.hpp"
#include "core/log.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"
#include "db/tuning_tables.hpp"
#include "report/standings_text.hpp"
#include "schedule/verdict_plan.hpp"

namespace tourney::cli {
namespace {

// "NAME" or "NAME=ELO". A name may hold an equals sign itself, as in mine[depth=2].
Anchor anchor_named(const std::string& text, const analysis::Roster& roster) {
  if (roster.find(text)) return {text};
  const std::size_t equals = text.rfind('=');
  const std::string name = text.substr(0, equals);
  if (!roster.find(name)) {
    const Strings known = transformed(roster.entries(), [](const db::StoredEntry& entry) {
      return entry.in_roster ? entry.version.name : entry.version.full_name();
    });
    throw InputError(fmt::format("--anchor {}: the tournament has no such entrant{}", text,
                                 suggestion(name, known)));
  }
  const auto elo = number_in<double>(std::string_view(text).substr(equals + 1));
  if (!elo || std::abs(*elo) > config::max_anchor_elo) {
    throw InputError(fmt::format("--anchor {0}: expected an Elo from -{1} to {1}, as in {2}=1000",
                                 text, config::max_anchor_elo, name));
  }
  return {name, *elo};
}

class StandingsCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    tournament_.declare(arguments);
    declare_slice_flags(arguments, view_.slice);
    arguments.flag({"--cross", "Show how every two entrants did against each other"},
                   view_.head_to_heads);
    arguments.text(
        {"--anchor", "Give this entrant or version a fixed Elo (0), and measure the others from it",
         "NAME[=ELO]"},
        anchor_);
    scoring_.declare(arguments);
    format_.declare(arguments);
    format_.declare_verbose(arguments);
  }

  int run(const Invocation& invocation) override {
    const db::Reader reader(invocation.database);
    db::StoredTournament tournament = tournament_.get(reader);
    tournament.scoring = tournament.scoring.with(scoring_.get());
    schedule::check_objective(tournament.scoring, tournament.payoff, tournament.game.name);
    if (anchor_)
      tournament.anchor = anchor_named(*anchor_, analysis::Roster(reader.entries(tournament.id)));
    if (const auto tuning = db::find_tuning(reader.connection(), tournament.id)) {
      log_info("this tuning has {}; the standings are only those of its final test",
               plural(tuning->trials, "trial"));
    }
    view_.style = format_.style();
    view_.with_sprt = view_.style.verbose;
    report::print_standings(reader, tournament, view_);
    return exit_done;
  }

 private:
  TournamentOption tournament_;
  std::optional<std::string> anchor_;
  ScoringOption scoring_;
  FormatOption format_;
  report::StandingsView view_;
};

const Registration<StandingsCommand> standings_command(
    {"standings", "Read", "Say who is best in a tournament, and show its table"});

}  // namespace
}  // namespace tourney::cli
