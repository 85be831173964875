// tourney replay: shows one stored round, as decoded by its game.
#include <fmt/format.h>

#include "analysis/decode_round.hpp"
#include "cli/result_options.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "report/round_text.hpp"
#include "web/svg.hpp"

namespace tourney::cli {
namespace {

class ReplayCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.number({"ROUND_ID", "As the view `results` gives it", "", true}, 0, json_safe_limit,
                     round_id_);
    arguments.number({"--seat", "Show the transcript and faults of this seat alone", "N"}, 0,
                     max_seats - 1, seat_);
    arguments.flag({"--moves", "List the moves, in place of the transcript"}, moves_);
    arguments.flag({"--field", "Show the position ply by ply"}, field_);
    arguments.number({"--ply", "Show the position after this ply alone; 0 is the start", "N"}, 0,
                     json_safe_limit, ply_);
    arguments.flag({"--svg", "Draw the last position, or that of --ply"}, svg_);
    arguments.text({"--output,-o", "Where --svg writes (default: stdout)", "FILE"}, output_);
    game_.declare(arguments);
    format_.declare(arguments);
  }

  int run(const Invocation& invocation) override {
    invocation.check_output(output_);
    const db::Reader reader(invocation.database);
    const db::StoredRound stored = reader.round(static_cast<std::int64_t>(round_id_.value_or(0)));
    check_options(stored);
    const report::OutputFormat format = format_.get();
    const bool for_people = format == report::OutputFormat::table && !svg_;
    // The heading and faults need no game, so they are shown even if decoding fails.
    if (for_people) fmt::print("{}", report::round_heading(stored));
    const DecodedReplay replay = decode(stored, invocation, for_people);
    const report::StepRange steps =
        ply_ ? report::step_at_ply(replay, *ply_) : report::StepRange{0, replay.steps.size()};
    const report::Table moves = report::moves_table(stored, replay, steps, wants_positions());

    if (svg_) {
      const std::string picture = web::svg_frame(replay, steps.end - 1);
      output_.empty() ? fmt::print("{}", picture) : write_file(output_, picture);
    } else if (format == report::OutputFormat::json) {
      fmt::print("{}", report::round_json(stored, replay, moves));
    } else if (!for_people) {
      report::print(moves, format);
    } else {
      print_play(stored, replay, steps, moves,
                 reader.round_files(stored.pairing.id, stored.round.row.index));
      if (!report::round_faults(stored, seat_).empty()) {
        fmt::print("\nTo play it again live: {}\n",
                   invocation.suggest(fmt::format("rerun {}", stored.id)));
      }
    }
    return exit_done;
  }

 private:
  bool wants_positions() const { return !svg_ && (field_ || ply_); }

  void check_options(const db::StoredRound& stored) const {
    if (seat_ && *seat_ >= stored.seats.size()) {
      throw InputError(fmt::format("--seat: this round's last is {}", stored.seats.size() - 1));
    }
    if (!output_.empty() && !svg_) throw InputError("--output goes with --svg");
  }

  DecodedReplay decode(const db::StoredRound& stored, const Invocation& invocation,
                       bool for_people) const try {
    const GameSpec game = game_.require(stored.tournament.game, invocation);
    DecodeOptions options{.positions = wants_positions() ? Positions::all : Positions::none,
                          .picture = svg_ || (moves_ && !game.is_plugin())};
    if (ply_ || svg_) options.only_ply = ply_.value_or(stored.round.row.plies);
    if (!svg_) options.protocols = transformed(stored.seats, &db::StoredEntry::protocol);
    worker::WorkerClient client;
    DecodedReplay replay = analysis::decode_round(client, stored, game, options);
    if (replay.log && (wants_positions() || (options.picture && replay.steps.empty()))) {
      throw InputError("its referee is a program, so there is a log and no moves or positions");
    }
    return replay;
  } catch (const InputError& error) {
    if (for_people) fmt::print("{}", report::round_faults(stored, seat_));
    std::fflush(stdout);
    throw InputError(fmt::format("round {}: {}", stored.id, error.what()));
  }

  // Faults come last, so that they stay visible in a terminal.
  void print_play(const db::StoredRound& stored, const DecodedReplay& replay,
                  report::StepRange steps, const report::Table& moves,
                  const std::vector<RoundFile>& files) const {
    std::string text;
    if (wants_positions()) {
      text = report::round_positions(stored, replay, steps);
    } else if (!moves_) {
      text = report::round_transcript(stored, replay, seat_) +
             report::round_stderr(stored, files, seat_);
    }
    if (text.empty()) text = "\n" + report::to_text(moves, report::OutputFormat::table);
    if (replay.truncated) text += "\nThe round is too long to show whole.\n";
    fmt::print("{}{}", text, report::round_faults(stored, seat_));
  }

  std::optional<std::uint64_t> round_id_;
  std::optional<std::uint64_t> seat_;
  std::optional<std::uint64_t> ply_;
  bool moves_ = false;
  bool field_ = false;
  bool svg_ = false;
  std::string output_;
  GameOption game_;
  FormatOption format_;
};

const Registration<ReplayCommand> replay_registration(
    {"replay", "Read", "Show a stored round: its transcript, field and faults"});

}  // namespace
}  // namespace tourney::cli
