// tourney compare: says from stored rounds which of two entrants is better.
#include <fmt/format.h>

#include "analysis/divergence.hpp"
#include "analysis/short_list.hpp"
#include "cli/advice.hpp"
#include "cli/command.hpp"
#include "cli/result_options.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "report/comparison_text.hpp"
#include "setup/entrant_arguments.hpp"

namespace tourney::cli {
namespace {

std::string source_note(const analysis::Matchup& matchup) {
  const Strings names = transformed(matchup.tournaments, [](const auto& tournament) {
    return fmt::format("{} (tournament {})", tournament.name, tournament.id);
  });
  return fmt::format("These are rounds of {}, from {}.", matchup.game.name,
                     analysis::short_list(names));
}

class CompareCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text({"A", "An entrant, or a version such as mine@2", "", true}, first_);
    arguments.text({"B", "The one to compare it with", "", true}, second_);
    arguments.list({"--against", "Use only their rounds against this entrant; repeat it for a pool",
                    "ENTRANT"},
                   against_);
    tournament_.declare(arguments);
    declare_slice_flags(arguments, options_.slice);
    arguments.number({"--top", "How many of the most different seeds to list (5)", "N"}, 0, 1000,
                     top_);
    game_.declare(arguments);
    scoring_.declare(arguments);
    format_.declare(arguments);
    format_.declare_verbose(arguments);
  }

  int run(const Invocation& invocation) override {
    const db::Reader reader(invocation.database);
    analysis::Matchup matchup = matchup_in(reader, invocation);
    matchup.pair.names = {first_, second_};
    report::Style style = format_.style();
    // A case is never split, so the seats have a table of their own.
    style.by_seat = std::erase(options_.slice.by, "seat") > 0;
    options_.max_differences = top_.value_or(options_.max_differences);
    analysis::Comparison comparison = analysis::compare(reader, matchup, options_);
    if (!comparison.differences.empty())
      try_add_divergences(reader, matchup, comparison, invocation);
    report::print_comparison(
        comparison, style, [&](const std::string& rest) { return invocation.suggest(rest); },
        source_note(matchup));
    return exit_done;
  }

 private:
  analysis::MatchupRequest request(const db::Reader& reader) const {
    const db::StoredTournament tournament = tournament_.get(reader);
    analysis::MatchupRequest request{analysis::version_in(reader, tournament, first_).id,
                                     analysis::version_in(reader, tournament, second_).id};
    for (const std::string& name : setup::split_pool(against_)) {
      request.against.push_back(analysis::version_in(reader, tournament, name).id);
    }
    request.scoring = scoring_.get();
    if (tournament_.given()) request.tournament = tournament.id;
    return request;
  }

  analysis::Matchup matchup_in(const db::Reader& reader, const Invocation& invocation) const {
    const analysis::MatchupRequest wanted = request(reader);
    try {
      return analysis::find_matchup(reader, wanted);
    } catch (const analysis::NoCommonRounds& error) {
      throw InputError(error.what() + match_advice(reader, wanted, invocation));
    }
  }

  // The comparison does not need the game, so a game that cannot be loaded only adds a note.
  void try_add_divergences(const db::Reader& reader, const analysis::Matchup& matchup,
                           analysis::Comparison& comparison, const Invocation& invocation) const {
    try {
      analysis::add_divergences(reader, game_.require(matchup.game, invocation), comparison);
    } catch (const InputError& error) {
      comparison.notes.push_back(fmt::format("Where they part is not shown: {}", error.what()));
    }
  }

  std::string first_;
  std::string second_;
  Strings against_;
  std::optional<std::uint64_t> top_;
  TournamentOption tournament_;
  GameOption game_;
  ScoringOption scoring_;
  FormatOption format_;
  analysis::CompareOptions options_;
};

const Registration<CompareCommand> compare_command(
    {"compare", "Read", "Say from stored rounds which of two is better, and where they differ"});

}  // namespace
}  // namespace tourney::cli
