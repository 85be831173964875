#include "cli/command.hpp"
#include "cli/reading.hpp"
#include "cli/slice_flags.hpp"
#include "report/standings_text.hpp"

namespace tourney {
namespace {

class StandingsCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    tournament_.declare(arguments);
    declare_slice_flags(arguments, view_.slice);
    arguments.flag({"--cross", "List how every two entrants fared against each other"},
                   view_.crossings);
    format_.declare(arguments);
  }

  int run(const Invocation& invocation) override {
    const Reader reader(invocation.database);
    view_.format = format_.get();
    print_standings(reader, tournament_.get(reader), view_);
    return exit_done;
  }

 private:
  TournamentOption tournament_;
  FormatOption format_;
  StandingsView view_;
};

const Registration<StandingsCommand> standings_command(
    {"standings", "Read", "Show a tournament's table, with intervals and ratings"});

}  // namespace
}  // namespace tourney
