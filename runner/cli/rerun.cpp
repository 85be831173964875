// tourney rerun ROUND_ID: plays a stored round again, shows it live, and compares the results.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/divergence.hpp"
#include "cli/live_view.hpp"
#include "cli/override_flags.hpp"
#include "cli/result_options.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "engine/sandbox_needs.hpp"
#include "report/fault_text.hpp"
#include "setup/overrides.hpp"
#include "sources/recipe.hpp"
#include "worker/worker_client.hpp"

namespace tourney::cli {
namespace {

// The seat that is most worth debugging: one with a fault, or else the worst placed program.
unsigned default_seat(const db::StoredRound& stored) {
  const auto interest = [&](unsigned seat) {
    const SeatRow* row = stored.round.seat(seat);
    return std::tuple(row != nullptr && row->verdict != Verdict::ok,
                      !stored.tournament.is_opponent(stored.seats[seat].version.id),
                      !stored.seats[seat].is_library, rank_of(stored.round.row.ranks, seat));
  };
  unsigned best = 0;
  for (unsigned seat = 1; seat < stored.seats.size(); ++seat) {
    if (interest(seat) > interest(best)) best = seat;
  }
  return best;
}

Limits without_limits(Limits limits) {
  limits.startup_time = limits.move_time = limits.time_margin = std::chrono::hours(24 * 365);
  limits.round_time = limits.batch_time = std::nullopt;
  limits.memory = mib * mib * kib;
  return limits;
}

// A program may remember earlier rounds, so we play its process's earlier rounds too.
void choose_cases(PlayRequest& request, const db::StoredRound& stored) {
  request.first_case = stored.case_index();
  request.end_case = stored.case_index() + 1;
  request.last_case = stored.case_index();
  request.only_rotation = stored.rotation();
  for (const SeatRow& row : stored.round.seats) {
    if (!row.usage) continue;
    request.first_case = std::min(request.first_case, row.usage->first_case);
    request.end_case = std::max(request.end_case, row.usage->end_case);
  }
}

std::string seat_result(const Round& round, unsigned seat, std::size_t seats) {
  const SeatRow* row = round.seat(seat);
  Strings parts;
  if (seats > 1) parts.push_back(fmt::format("rank {}", rank_of(round.row.ranks, seat)));
  if (row != nullptr && row->score) parts.push_back(fmt::format("score {}", *row->score));
  parts.emplace_back(code_of(row == nullptr ? Verdict::ok : row->verdict));
  return join(parts);
}

class RerunCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.number({"ROUND_ID", "From standings, compare, judge or the results view", "", true},
                     0, json_safe_limit, round_id_);
    arguments.flag({"--no-limits", "Lift the time and memory limits"}, no_limits_);
    arguments.text({"--with", "Put this entrant or name@version in the seat", "ENTRANT"}, with_);
    arguments.text({"--input", "Write all that the seat's program reads to this file", "FILE"},
                   input_);
    arguments.number({"--seat", "The seat for those two (default: the one that fared worst)", "N"},
                     0, max_seats - 1, seat_);
    arguments.text({"--game", "The game's library or TOML file, if it has moved", "GAME"}, game_);
    declare_limit_flags(arguments, overrides_);
    declare_entrant_flags(arguments, overrides_);
    format_.declare(arguments);
  }

  int run(const Invocation& invocation) override {
    overrides_.database = invocation.database;
    if (!with_ && !(overrides_.protocols.empty() && overrides_.params.empty())) {
      throw InputError("--protocol and --param are for the entrant that --with names");
    }
    if (input_) invocation.check_output(*input_);
    const db::StoredRound stored =
        db::Reader(invocation.database).round(static_cast<std::int64_t>(*round_id_));
    const PlayRequest request = make_request(stored, invocation);
    const bool for_people = format_.get() == report::OutputFormat::table;
    LiveView view(names_, stored.round.row.index, for_people ? stdout : stderr);
    if (for_people && request.first_case != stored.case_index()) {
      fmt::print("Playing from the start of the process, {} earlier.\n",
                 plural(stored.case_index() - request.first_case, "round"));
    }
    const Records records =
        worker_.play(request, [&](const TraceEvent& event) { view.show(event); })
            .slice(stored.round.row.index, stored.round.row.index + 1);
    view.finish();
    if (records.rounds.empty()) {
      fmt::print(for_people ? stdout : stderr,
                 "It went differently: this time the test failed before that round.\n");
      return exit_negative;
    }
    print_comparison(stored, records.round(0), request.setup);
    if (input_) write_input(request, view, for_people);
    return exit_done;
  }

 private:
  PlayRequest make_request(const db::StoredRound& stored, const Invocation& invocation) {
    const db::StoredTournament& tournament = stored.tournament;
    PlayRequest request{db::game_setup_of(tournament, stored.pairing),
                        {},
                        tournament.key_of_stage(stored.pairing.stage)};
    // Playing runs the entrants' code anyway, so loading the stored game adds no risk.
    if (game_) request.setup.game = setup::resolve_game(*game_, overrides_).setup.game;
    request.batch_size = tournament.batch;
    request.judged = tournament.judging.has_value();
    request.cores = tournament.pin ? tournament.cores : 0;
    request.hidden = engine::secret_files(invocation.database, tournament.config_path);
    choose_cases(request, stored);

    const std::size_t seats = stored.seats.size();
    chosen_seat_ = static_cast<unsigned>(seat_.value_or(default_seat(stored)));
    if (chosen_seat_ >= seats) throw InputError("--seat: this round has " + plural(seats, "seat"));
    for (unsigned seat = 0; with_ && !seat_ && seat < seats; ++seat) {
      if (with_->starts_with(stored.seats[seat].version.name + "@")) chosen_seat_ = seat;
    }
    request.players.resize(seats);
    request.names.resize(seats);
    worker::WorkerClient client;
    for (unsigned seat = 0; seat < seats; ++seat) {
      const db::StoredEntry& entry = stored.seats[seat];
      const bool replaced = with_ && seat == chosen_seat_;
      const Entrant entrant = replaced ? substitute(request.setup, entry)
                                       : setup::restore_entrant(entry.version.id, request.setup,
                                                                entry.limits, overrides_, client);
      if (entrant.failure) throw InputError(entrant.name + ": " + *entrant.failure);
      names_.push_back(replaced ? *with_ : entry.version.full_name());
      PlayerSpec& player = request.players[position_of(seat, stored.rotation(), seats)];
      player = entrant.player;
      request.names[position_of(seat, stored.rotation(), seats)] = entrant.name;
      if (no_limits_) player.limits = without_limits(player.limits);
      player.limits = override_limits(player.limits, setup::limits_from_flags(overrides_));
      if (input_ && seat == chosen_seat_ && player.is_library()) {
        throw InputError("--input: " + names_.back() + " is a library, and reads no input");
      }
    }
    return request;
  }

  Entrant substitute(const GameSetup& game_setup, const db::StoredEntry& replaced) {
    setup::Overrides overrides = overrides_;
    overrides.sandbox = overrides.sandbox || replaced.sandbox;
    if (overrides.protocols.empty() && !replaced.protocol.empty()) {
      overrides.protocols = {replaced.protocol};
    }
    return setup::resolve_entrant(*with_,
                                  {game_setup, worker_.describe_game(game_setup.game),
                                   worker_.describe_setup(game_setup), replaced.limits},
                                  overrides);
  }

  // How the moves differ; empty if they do not.
  std::string difference_in_moves(const Round& before, const Round& now,
                                  const GameSetup& game_setup) {
    if (before.replay == now.replay && before.row.plies == now.row.plies) return "";
    const auto divergence = analysis::first_divergence(
        worker_.decode_replay(game_setup, before, {}), worker_.decode_replay(game_setup, now, {}));
    // An executable referee's log may differ in its timings alone.
    if (!divergence) return before.row.plies == now.row.plies ? "" : "its length differs";
    return fmt::format("at move {}, \"{}\" became \"{}\"", divergence->ply,
                       printable_line(divergence->moves[0]), printable_line(divergence->moves[1]));
  }

  void print_comparison(const db::StoredRound& stored, const Round& now,
                        const GameSetup& game_setup) {
    const std::string moves = difference_in_moves(stored.round, now, game_setup);
    report::Table seats{{"seat",
                         "entrant",
                         "stored",
                         "now",
                         {"same", "", report::Audience::programs},
                         {"reason", "", report::Audience::programs}}};
    bool same = moves.empty();
    for (unsigned seat = 0; seat < names_.size(); ++seat) {
      const std::string before = seat_result(stored.round, seat, names_.size());
      const std::string after = seat_result(now, seat, names_.size());
      const SeatRow* row = now.seat(seat);
      same = same && before == after;
      seats.rows.push_back({seat, names_[seat], before, after, moves.empty() && before == after,
                            row != nullptr ? row->reason : ""});
    }
    if (format_.get() != report::OutputFormat::table) return report::print(seats, format_.get());
    for (SeatRow row : now.seats) {
      if (row.verdict == Verdict::ok) continue;
      row.evidence.reset();  // LiveView has just shown it
      fmt::print("\n{}: {}", printable_line(names_[row.seat]), report::fault_text(row));
    }
    fmt::print("\n{}\n", report::to_text(seats, report::OutputFormat::table));
    fmt::print("{}\n",
               same ? "It went the same as the stored round."
                    : "It went differently: " +
                          (moves.empty() ? "the moves are the same, the result is not" : moves) +
                          ".");
  }

  void write_input(const PlayRequest& request, const LiveView& view, bool for_people) const {
    const std::string input = fs::absolute(*input_);
    write_file(input, view.input_of(chosen_seat_));
    const process::Launch launch =
        worker::program_launch(request, chosen_seat_, view.first_round_of(chosen_seat_));
    // What follows gdb's `run` replaces the program's arguments, so they must be there.
    const std::string arguments = shell_join({launch.command.begin() + 1, launch.command.end()});
    Strings words{"env", "-C", launch.dir.empty() ? "." : launch.dir};
    words.insert(words.end(), launch.environment.begin(), launch.environment.end());
    words.insert(words.end(), {"gdb", "-ex",
                               fmt::format("run {}{}< {}", arguments, arguments.empty() ? "" : " ",
                                           shell_quote(input)),
                               launch.command.front()});
    fmt::print(for_people ? stdout : stderr, "Wrote the input of {}. To debug it:\n  {}\n",
               printable_line(names_[chosen_seat_]), printable_line(shell_join(words)));
  }

  std::optional<std::uint64_t> round_id_;
  std::optional<std::uint64_t> seat_;
  std::optional<std::string> with_;
  std::optional<std::string> input_;
  std::optional<std::string> game_;
  bool no_limits_ = false;
  setup::Overrides overrides_;
  FormatOption format_;

  worker::WorkerClient worker_;
  Strings names_;  // by seat
  unsigned chosen_seat_ = 0;
};

const Registration<RerunCommand> rerun_command(
    {"rerun", "Play", "Play a stored round again, live, and say if it went differently"});

}  // namespace
}  // namespace tourney::cli
