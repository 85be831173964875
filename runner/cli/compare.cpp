#include <fmt/core.h>

#include "cli/advice.hpp"
#include "cli/command.hpp"
#include "cli/reading.hpp"
#include "cli/slice_flags.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "report/comparison_text.hpp"
#include "report/parting.hpp"
#include "report/wording.hpp"

namespace tourney {
namespace {

void say_source(const Matchup& matchup) {
  std::vector<std::string> names;
  names.reserve(matchup.tournaments.size());
  for (const StoredTournament& tournament : matchup.tournaments) {
    names.push_back(fmt::format("{} (tournament {})", tournament.name, tournament.id));
  }
  say(fmt::format("{}, from {}", matchup.game.name, some_of(names)));
}

class CompareCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text({"A", "An entrant, or a version such as mine@2", "", true}, first_);
    arguments.text({"B", "The one to compare it with", "", true}, second_);
    arguments.text({"--against", "Use only their rounds against this entrant", "ENTRANT"},
                   against_);
    tournament_.declare(arguments);
    declare_slice_flags(arguments, options_.slice);
    arguments.number({"--top", "How many of the most different seeds to list (5)", "N"}, 0, 1000,
                     top_);
    game_.declare(arguments);
    format_.declare(arguments);
  }

  int run(const Invocation& invocation) override {
    const Reader reader(invocation.database);
    Matchup matchup = matchup_in(reader, invocation);
    matchup.roster.rename(matchup.first, first_);
    matchup.roster.rename(matchup.second, second_);
    std::erase(options_.slice.by, "seat");  // The seats are always shown apart.
    options_.differences = top_.value_or(options_.differences);
    Comparison comparison = compare(reader, matchup, options_);
    if (!comparison.differences.empty()) add_partings(reader, matchup, comparison, invocation);
    if (format_.get() == OutputFormat::table) say_source(matchup);
    print_comparison(comparison, format_.get(),
                     [&](const std::string& rest) { return invocation.suggest(rest); });
    return exit_done;
  }

 private:
  MatchupRequest request(const Reader& reader) const {
    const StoredTournament tournament = tournament_.get(reader);
    MatchupRequest request{version_in(reader, tournament, first_).id,
                           version_in(reader, tournament, second_).id};
    if (against_) request.against = version_in(reader, tournament, *against_).id;
    if (tournament_.given()) request.tournament = tournament.id;
    return request;
  }

  Matchup matchup_in(const Reader& reader, const Invocation& invocation) const {
    const MatchupRequest wanted = request(reader);
    try {
      return find_matchup(reader, wanted);
    } catch (const NoCommonRounds& error) {
      throw InputError(error.what() + match_advice(reader, wanted, invocation));
    }
  }

  // The answer does not depend on the game, so it is given even if the game cannot be loaded.
  void add_partings(const Reader& reader, const Matchup& matchup, Comparison& comparison,
                    const Invocation& invocation) const {
    try {
      find_partings(reader, game_.require(matchup.game, invocation), comparison);
    } catch (const InputError& error) {
      comparison.notes.push_back(fmt::format("Where they part is not shown: {}", error.what()));
    }
  }

  std::string first_;
  std::string second_;
  std::optional<std::string> against_;
  std::optional<std::uint64_t> top_;
  TournamentOption tournament_;
  GameOption game_;
  FormatOption format_;
  CompareOptions options_;
};

const Registration<CompareCommand> compare_command(
    {"compare", "Read", "Say from stored rounds which of two is better, and where they differ"});

}  // namespace
}  // namespace tourney
