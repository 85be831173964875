// The player for an executable that speaks one of the game's text protocols.
#include <fmt/format.h>

#include <utility>

#include "core/errors.hpp"
#include "core/transcript.hpp"
#include "loader/dialogue.hpp"
#include "players/player.hpp"
#include "players/player_process.hpp"

namespace tourney::players {
namespace {

// The process starts when its handshake or first move is needed, and again after a fault. Its input
// is held back until it must answer, so that an exchange is one write and one read.
class ProgramPlayer final : public Player {
 public:
  ProgramPlayer(GameInstance& game, const SeatContext& context, RoundClocks& clocks,
                const tourney_protocol& protocol)
      : game_(game), context_(context), clocks_(clocks), protocol_(protocol) {}

  void begin(std::uint64_t case_index) override {
    case_ = case_index;
    if (!dialogue_) {
      process_first_case_ = case_index;
      const std::uint64_t rounds = has(TOURNEY_ONE_ROUND) ? 1 : context_.end_case - case_index;
      dialogue_.emplace(protocol_, game_, context_.seat, rounds, outbox_);
      if (!dialogue_->set_params(context_.player.params)) refusal_ = {Verdict::wa, game_.error()};
    }
    clocks_.reset(context_.seat);
    dialogue_->tell(TOURNEY_ROUND_BEGAN);
    if (!refusal_) refusal_ = run_handshake();
  }

  bool choose(Move& move, SeatRow& row) override {
    using Status = loader::ParsedMove::Status;
    using WaitResult = PlayerProcess::WaitResult;
    if (refusal_) {
      row.verdict = refusal_->verdict;
      row.reason = refusal_->reason;
      return false;
    }
    if (!clocks_.all().empty()) dialogue_->tell_clocks(clocks_.all());
    dialogue_->tell(TOURNEY_YOUR_TURN, context_.seat);
    if (!process_) start_process();
    PlayerPipes& pipes = process_->pipes();
    process_->begin_move(clocks_.left(context_.seat));
    for (unsigned state = TOURNEY_MORE_MAY_COME;;) {
      flush();
      if (state != TOURNEY_MORE_MAY_COME || !pipes.pending().empty()) {
        const loader::ParsedMove parsed = dialogue_->feed(pipes.pending(), state);
        if (parsed.status == Status::illegal) return reject_output(row);
        consume(parsed.used);
        move = parsed.move;
        if (parsed.status == Status::move) return end_move(row);
        flush();
      }
      if (state == TOURNEY_CLOSED) {
        process_->diagnose_closed_output();
        return process_->report_fault(row);
      }
      const WaitResult result = process_->await_output(has(TOURNEY_WANTS_PAUSES));
      if (result == WaitResult::fault) return process_->report_fault(row);
      state = result == WaitResult::closed   ? TOURNEY_CLOSED
              : result == WaitResult::paused ? TOURNEY_PAUSED
                                             : TOURNEY_MORE_MAY_COME;
    }
  }

  void tell(unsigned event, unsigned seat, Move move) override {
    dialogue_->tell(event, seat, move);
  }

  void end(SeatRow& row, std::vector<MetricRow>& metrics) override {
    const bool spent = dialogue_->tell(TOURNEY_ROUND_ENDED) || refusal_;
    dialogue_->report(context_.seat, metrics);
    const bool last = spent || row.verdict != Verdict::ok || has(TOURNEY_ONE_ROUND) ||
                      case_ + 1 == context_.end_case;
    if (process_) {
      if (last && (row.verdict == Verdict::ok || row.verdict == Verdict::wa)) {
        dialogue_->say_goodbye();
        flush();
      }
      if (last && context_.judged() && row.verdict == Verdict::ok && !spent) {
        judge_exit(row);
      } else if (last) {
        process_->shut_down();
      }
      process_->end_round(row, metrics);
      if (row.evidence) {
        row.evidence->dialogue = recent_.text();
        if (row.verdict == Verdict::wa) row.evidence->output = last_move_.substr(0, kib);
      }
    }
    if (!last) return;
    process_.reset();
    dialogue_.reset();
    refusal_.reset();
    outbox_.clear();
    last_move_.clear();
    recent_ = {};
  }

  // Whether the protocol itself refused the parameters or the handshake.
  bool was_refused() const { return refusal_ && !(process_ && process_->has_fault()); }

 private:
  bool has(unsigned flag) const { return (protocol_.flags & flag) != 0; }

  void log(TraceEvent::Kind kind, std::string_view bytes) {
    recent_.add(kind == TraceEvent::Kind::sent ? '>' : '<', bytes);
    context_.add_trace(kind, bytes);
  }

  void flush() {
    if (outbox_.empty()) return;
    log(TraceEvent::Kind::sent, outbox_);
    process_->pipes().send(outbox_);
    outbox_.clear();
  }

  void consume(std::size_t count) {
    last_move_ = process_->pipes().pending().substr(0, count);
    log(TraceEvent::Kind::received, last_move_);
    process_->pipes().consume(count);
  }

  void start_process() {
    process_.emplace(context_, launch_of(context_, process_first_case_), has(TOURNEY_TERMINAL));
    context_.add_trace(TraceEvent::Kind::started);
  }

  // Feeds the dialogue until it says that the program is ready. Returns the fault, if there is one.
  std::optional<Fault> run_handshake() {
    using Status = loader::HandshakeStep::Status;
    using WaitResult = PlayerProcess::WaitResult;
    bool has_waited = false;
    for (unsigned state = TOURNEY_MORE_MAY_COME;;) {
      const auto step = dialogue_->handshake(process_ ? process_->pipes().pending() : "", state);
      if (step.status == Status::illegal) {
        if (process_) keep_illegal_output();
        return Fault{Verdict::wa, game_.error()};
      }
      if (step.used != 0) consume(step.used);
      if (step.status == Status::ready) {
        if (!has_waited) return std::nullopt;
        flush();
        return process_->end_move() ? std::nullopt : std::optional(process_->fault());
      }
      if (state == TOURNEY_CLOSED) {
        process_->diagnose_closed_output();
        return process_->fault();
      }
      if (!process_) start_process();
      if (!std::exchange(has_waited, true)) process_->begin_handshake();
      flush();
      const WaitResult result = process_->await_output(false);
      if (result == WaitResult::fault) return process_->fault();
      if (result == WaitResult::closed) state = TOURNEY_CLOSED;
    }
  }

  bool end_move(SeatRow& row) {
    if (!process_->end_move()) return process_->report_fault(row);
    clocks_.charge(context_.seat, process_->last_clock_time());
    return true;
  }

  void keep_illegal_output() {
    last_move_ = process_->pipes().pending().substr(0, kib);
    log(TraceEvent::Kind::received, last_move_);
  }

  // Gives WA for pending output that the protocol found illegal. Returns false.
  bool reject_output(SeatRow& row) {
    row.verdict = Verdict::wa;
    row.reason = game_.error();
    keep_illegal_output();
    return false;
  }

  void judge_exit(SeatRow& row) {
    const bool exited_well = process_->await_exit(has(TOURNEY_ANY_EXIT));
    // The output came before the exit, so a fault in the output counts first.
    if (!dialogue_->finish(process_->pipes().pending())) {
      reject_output(row);
    } else if (!exited_well) {
      process_->report_fault(row);
    }
  }

  GameInstance& game_;
  SeatContext context_;
  RoundClocks& clocks_;
  const tourney_protocol& protocol_;
  std::uint64_t case_ = 0;
  std::uint64_t process_first_case_ = 0;
  std::string outbox_;
  std::string last_move_;  // as it was printed
  RecentDialogue recent_;
  // A fault before the round's first move. A seat can forfeit only at its turn.
  std::optional<Fault> refusal_;
  std::optional<loader::Dialogue> dialogue_;
  std::optional<PlayerProcess> process_;
};

}  // namespace

std::unique_ptr<Player> make_program_player(GameInstance& game, const SeatContext& context,
                                            RoundClocks& clocks) {
  const auto* protocol = loader::find_protocol(game, context.player.protocol, context.seat);
  if (protocol != nullptr) return std::make_unique<ProgramPlayer>(game, context, clocks, *protocol);
  throw InputError(
      fmt::format("{} has no protocol \"{}\" that can take seat {} with these settings",
                  game.setup().game.name, context.player.protocol, context.seat));
}

void check_handshake(GameInstance& game, const SeatContext& context) {
  const auto* protocol = loader::find_protocol(game, context.player.protocol, context.seat);
  if (protocol == nullptr || !loader::has_handshake(*protocol)) return;
  RoundClocks clocks;
  for (unsigned seat = 0; seat < game.setup().seats; ++seat) clocks.add_seat({});
  ProgramPlayer player(game, context, clocks, *protocol);
  game.begin(0, 0);
  player.begin(0);
  // A crash or a hang may not happen again, so it costs only the rounds in which it does.
  if (player.was_refused()) throw InputError(game.error());
}

}  // namespace tourney::players
