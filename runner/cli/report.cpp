// `tourney report`: writes a tournament as one HTML file.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/result_options.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "web/site.hpp"

namespace tourney::cli {
namespace {

class ReportCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text(
        {"--output,-o", "The file to write, or - for stdout (default report.html)", "FILE"},
        output_);
    tournament_.declare(arguments);
    game_.declare(arguments);
  }

  int run(const Invocation& invocation) override {
    invocation.check_output(output_);
    const GameSpec stored = tournament_.get(db::Reader(invocation.database)).game;
    if (!game_.find(stored))
      log_warning("no replays: " + printable(game_.advice(stored, invocation)));

    const auto find_game = [&](const GameSpec& game) { return game_.require(game, invocation); };
    const std::string html = web::offline_report(
        {invocation.database, tournament_.text(), find_game, invocation.database_given});
    if (output_ == "-") {
      fmt::print("{}", html);
    } else {
      write_file(output_, html);
      fmt::print("Wrote {} ({})\n", printable_line(output_), size_text(html.size()));
    }
    return exit_done;
  }

 private:
  std::string output_ = "report.html";
  TournamentOption tournament_;
  GameOption game_;
};

const Registration<ReportCommand> report_command(
    {"report", "Read", "Write one HTML file with standings, plots and replays"});

}  // namespace
}  // namespace tourney::cli
