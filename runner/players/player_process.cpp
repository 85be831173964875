#include "players/player_process.hpp"

#include <fmt/core.h>

#include <csignal>
#include <utility>

#include "core/text.hpp"

namespace tourney {
namespace {

using std::chrono::milliseconds;

constexpr Duration pause_poll = std::chrono::microseconds(200);
// How long a program that has stopped talking, or been dismissed, may take to end.
constexpr Duration parting_time = milliseconds(100);
constexpr std::size_t kept_output = kib;
constexpr int shell_signal_base = 128;

// While we wait for a player, the worker's own watchdog has nothing to time.
class Waiting {
 public:
  explicit Waiting(Pulse& pulse) : pulse_(pulse) { pulse_.beat(Activity::waiting); }
  ~Waiting() { pulse_.beat(Activity::game); }

 private:
  Pulse& pulse_;
};

}  // namespace

PlayerProcess::PlayerProcess(const Sitting& sitting, Launch launch, bool on_terminal)
    : sitting_(sitting),
      streams_(std::move(launch), on_terminal, sitting.trace, sitting.seat),
      allowance_(sitting.player.limits, streams_.child()),
      on_terminal_(on_terminal) {}

void PlayerProcess::set_fault(Fault fault) {
  fault_ = std::move(fault);
  streams_.child().end();
}

void PlayerProcess::begin_move() {
  allowance_.begin_move(Clock::now());
  received_before_move_ = streams_.received();
}

bool PlayerProcess::end_move() {
  if (auto fault = allowance_.end_move(Clock::now())) set_fault(std::move(*fault));
  return !fault_;
}

// A lone thread that reads an empty stdin while we wait for it can never go on. It must be seen
// so twice with no output between, since it may have moved just before the first look.
bool PlayerProcess::is_deadlocked() {
  const TreeSample& sample = allowance_.last_sample();
  const bool stuck = sample.threads == 1 && sample.reading_input && !sample.running &&
                     allowance_.move_idle() > 2 * parting_time && streams_.input_taken();
  const auto before = std::exchange(received_when_stuck_, std::nullopt);
  if (stuck) received_when_stuck_ = streams_.received();
  return stuck && before == received_when_stuck_;
}

bool PlayerProcess::within_limits(Clock::time_point now) {
  const std::uint64_t most = sitting_.player.limits.output_allowance();
  if (streams_.received() - received_before_move_ > most) {
    set_fault({Verdict::ole, fmt::format("it printed over {} without a move", size_text(most))});
  } else if (now >= allowance_.due()) {
    if (auto fault = allowance_.check(now)) {
      set_fault(std::move(*fault));
    } else if (is_deadlocked()) {
      set_fault(
          {Verdict::ile, "it waits for input while we wait for it. Does it flush its output?"});
    }
  }
  return !fault_;
}

bool PlayerProcess::is_paused(Clock::time_point now) {
  const bool fed = streams_.input_taken();
  const TreeSample sample = streams_.child().sample();
  if (!fed || sample.running) {
    asleep_since_.reset();
    return false;
  }
  if (!asleep_since_) asleep_since_ = now;
  // An event loop waits for input in no way that we can see, so a long enough sleep must do.
  return sample.reading_input || now - *asleep_since_ > milliseconds(ever_paused_ ? 5 : 200);
}

PlayerProcess::Arrival PlayerProcess::await(bool wants_pauses) {
  const Waiting waiting(sitting_.pulse);
  // Checked first, so that a move that arrives at once costs no look at the clock.
  if (streams_.received() != received_before_move_ && !within_limits(Clock::now())) {
    return Arrival::fault;
  }
  for (bool paused = false;;) {
    const bool looking = wants_pauses && (!pause_told_ || streams_.sent() != sent_at_pause_);
    Clock::time_point deadline = allowance_.due();
    if (looking) deadline = Clock::now() + (paused ? Duration{} : pause_poll);
    if (streams_.pump(deadline)) {
      pause_told_ = false;
      asleep_since_.reset();
      return Arrival::bytes;
    }
    if (streams_.closed()) return Arrival::closed;
    if (paused) {
      pause_told_ = ever_paused_ = true;
      sent_at_pause_ = streams_.sent();
      asleep_since_.reset();
      return Arrival::paused;
    }
    const Clock::time_point now = Clock::now();
    if (!within_limits(now)) return Arrival::fault;
    paused = looking && is_paused(now);
  }
}

void PlayerProcess::blame_exit(const char* clean_reason) {
  const Exit exit = streams_.child().end();
  if (auto overrun = allowance_.check(Clock::now()); overrun && overrun->verdict != Verdict::ile) {
    fault_ = std::move(overrun);
  } else if (!exit.clean()) {
    fault_ = {Verdict::re, "it " + to_text(exit)};
    // A wrapper script reports its program's signal as a status.
    const int relayed = exit.status - shell_signal_base;
    fault_->evidence.signal = relayed > 0 && relayed <= SIGSYS ? relayed : exit.signal;
  } else if (clean_reason != nullptr) {
    // For a library, ending the process is itself the mistake.
    fault_ = {sitting_.player.is_library() ? Verdict::re : Verdict::wa, clean_reason};
  }
}

void PlayerProcess::explain_silence() {
  const Waiting waiting(sitting_.pulse);
  const Duration idle_before = allowance_.move_idle();
  while (!streams_.ended()) {
    streams_.pump(allowance_.due());
    if (streams_.ended()) break;
    if (!within_limits(Clock::now())) return;
    if (allowance_.move_idle() - idle_before > parting_time) {
      return set_fault({Verdict::re, "it closed its stdout"});
    }
  }
  blame_exit("it exited with status 0 in the middle of a round");
}

void PlayerProcess::dismiss() {
  if (fault_) return;
  const Waiting waiting(sitting_.pulse);
  streams_.close_input();
  begin_move();
  while (!on_terminal_ && !streams_.ended()) {
    streams_.pump(allowance_.due());
    const Clock::time_point now = Clock::now();
    if (streams_.received() - received_before_move_ > 64 * kib) break;
    if (now < allowance_.due()) continue;
    if (allowance_.check(now) || allowance_.move_cpu() + allowance_.move_idle() > parting_time)
      break;
  }
  streams_.child().end();
}

bool PlayerProcess::await_end(bool any_exit) {
  const Waiting waiting(sitting_.pulse);
  begin_move();
  while (!streams_.ended() || !streams_.closed()) {
    if (!on_terminal_) streams_.close_input();
    streams_.pump(allowance_.due());
    if (within_limits(Clock::now())) continue;
    if (fault_->verdict == Verdict::ile) fault_->reason = "it did not end after its last round";
    return false;
  }
  blame_exit(nullptr);
  if (any_exit && fault_ && fault_->verdict == Verdict::re) fault_.reset();
  return !fault_;
}

void PlayerProcess::end_round(SeatRow& row, std::vector<MetricRow>& metrics) {
  streams_.drain_errors();
  streams_.errors().hand_over(sitting_.seat, metrics);
  row.usage = allowance_.end_round();
  row.usage->first_case = sitting_.first_case;
  row.usage->end_case = sitting_.end_case;
  if (row.verdict == Verdict::ok) return;
  if (row.verdict == Verdict::ile && streams_.input_refused())
    row.reason += " It closed its stdin.";
  row.evidence =
      Evidence{fault_ ? fault_->evidence.signal : 0,
               std::string(streams_.pending().substr(0, kept_output)), streams_.errors().tail()};
}

}  // namespace tourney
