// The player for a library in its own process (tourney-host), under the same limits as a program.
#include <tourney/random.h>

#include <cstring>

#include "players/host_protocol.hpp"
#include "players/player.hpp"
#include "players/player_process.hpp"

namespace tourney::players {
namespace {

class IsolatedLibraryPlayer final : public Player {
 public:
  IsolatedLibraryPlayer(GameInstance& game, const SeatContext& context, RoundClocks& clocks)
      : game_(game), context_(context), clocks_(clocks) {}

  void begin(std::uint64_t case_index) override {
    case_ = case_index;
    has_metrics_ = false;
    clocks_.reset(context_.seat);
    const std::uint64_t seed =
        tourney_seat_seed(seat_key(context_.request.key, context_.seat), case_index);
    const tourney_round round{sizeof round, context_.seat, seed, case_index};
    outbox_.clear();
    add_frame(outbox_, FrameKind::begin, loader::bytes_of(round));
  }

  bool choose(Move& move, SeatRow& row) override {
    if (const auto clocks = clocks_.all(); !clocks.empty()) {
      add_frame(outbox_, FrameKind::clocks,
                {reinterpret_cast<const char*>(clocks.data()), clocks.size_bytes()});
    }
    send(FrameKind::choose, game_.view(context_.seat), clocks_.left(context_.seat));
    const std::optional<FrameKind> kind = receive();
    if (!kind || !process_->end_move()) return process_->report_fault(row);
    clocks_.charge(context_.seat, process_->last_clock_time());
    has_metrics_ = kind == FrameKind::move_and_metrics;
    if ((has_metrics_ || kind == FrameKind::move) && payload_.size() == sizeof move) {
      std::memcpy(&move, payload_.data(), sizeof move);
      if (context_.trace)
        context_.add_trace(TraceEvent::Kind::moved, game_.move_text(context_.seat, move));
      return true;
    }
    process_->set_fault({Verdict::re, kind == FrameKind::failure
                                          ? payload_.substr(0, kib)
                                          : "it wrote to its host's connection"});
    return process_->report_fault(row);
  }

  void end(SeatRow& row, std::vector<MetricRow>& metrics) override {
    if (!process_) return;
    // The round is already decided, so a failure to report loses only the metrics.
    const bool healthy = row.verdict == Verdict::ok && (!has_metrics_ || fetch_metrics(metrics));
    const bool last = !healthy || case_ + 1 == context_.end_case;
    if (last) process_->shut_down();
    process_->end_round(row, metrics);
    if (last) process_.reset();
  }

 private:
  void send(FrameKind kind, std::string_view payload, std::optional<Duration> clock_left = {}) {
    add_frame(outbox_, kind, payload);
    if (!process_) {
      process_.emplace(context_,
                       host_launch("play", game_.setup(), context_.player, context_.request.hidden),
                       false);
      context_.add_trace(TraceEvent::Kind::started);
    }
    process_->begin_move(clock_left);
    process_->pipes().send(outbox_);
    outbox_.clear();
  }

  // Puts the next frame's payload in `payload_`. Returns nothing after a fault.
  std::optional<FrameKind> receive() {
    PlayerPipes& pipes = process_->pipes();
    FrameHeader header{};
    for (;;) {
      const std::string_view pending = pipes.pending();
      if (pending.size() >= sizeof header) {
        std::memcpy(&header, pending.data(), sizeof header);
        if (pending.size() - sizeof header >= header.size) break;
      }
      const auto result = process_->await_output(false);
      if (result == PlayerProcess::WaitResult::closed) process_->diagnose_closed_output();
      if (result != PlayerProcess::WaitResult::bytes) return std::nullopt;
    }
    payload_ = pipes.pending().substr(sizeof header, header.size);
    pipes.consume(sizeof header + header.size);
    return header.kind;
  }

  bool fetch_metrics(std::vector<MetricRow>& metrics) {
    send(FrameKind::report, {});
    std::optional<FrameKind> kind;
    double value = 0;
    while ((kind = receive()) == FrameKind::metric && payload_.size() >= sizeof value) {
      std::memcpy(&value, payload_.data(), sizeof value);
      loader::set_metric(metrics, static_cast<std::int32_t>(context_.seat),
                         std::string_view(payload_).substr(sizeof value), value);
    }
    return kind == FrameKind::done && process_->end_move();
  }

  GameInstance& game_;
  SeatContext context_;
  RoundClocks& clocks_;
  std::uint64_t case_ = 0;
  bool has_metrics_ = false;
  std::string outbox_;
  std::string payload_;
  std::optional<PlayerProcess> process_;
};

}  // namespace

std::unique_ptr<Player> make_isolated_library_player(GameInstance& game, const SeatContext& context,
                                                     RoundClocks& clocks) {
  return std::make_unique<IsolatedLibraryPlayer>(game, context, clocks);
}

}  // namespace tourney::players
