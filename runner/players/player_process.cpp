#include "players/player_process.hpp"

#include <thread>
#include <utility>

namespace tourney::players {
namespace {

using std::chrono::milliseconds;

constexpr Duration pause_poll = std::chrono::microseconds(200);
// How long a program may take to exit after it closes stdout, or after we close its stdin.
constexpr Duration exit_grace = milliseconds(100);

// Tells the worker's watchdog not to time our wait for a player.
class WaitingScope {
 public:
  explicit WaitingScope(Heartbeat& heartbeat) : heartbeat_(heartbeat) {
    heartbeat_.beat(Activity::waiting);
  }
  ~WaitingScope() { heartbeat_.beat(Activity::game); }

 private:
  Heartbeat& heartbeat_;
};

process::Launch pinned(process::Launch launch, const std::vector<int>& cores) {
  launch.cores = cores;
  return launch;
}

}  // namespace

PlayerProcess::PlayerProcess(const SeatContext& context, process::Launch launch, bool on_terminal)
    : context_(context),
      cores_(context.core_share()),
      pipes_(pinned(std::move(launch), cores_), on_terminal, context),
      monitor_(context.player, pipes_.child()),
      on_terminal_(on_terminal) {
  const bool has_rivals = context.request.setup.seats > 1 && !context.is_referee;
  const bool may_ponder = context.player.ponder && !cores_.empty();
  if (has_rivals && !may_ponder) pauser_.emplace(pipes_.child().pid());
}

process::Exit PlayerProcess::kill_process() {
  pauser_.reset();
  if (!std::exchange(ended_, true))
    exit_signal_ = pipes_.child().poll_exit().value_or(process::Exit{}).signal;
  return pipes_.child().kill_and_reap();
}

void PlayerProcess::set_fault(Fault fault) {
  fault_ = std::move(fault);
  monitor_.count_move();
  kill_process();
}

bool PlayerProcess::report_fault(SeatRow& row) const {
  row.verdict = fault_->verdict;
  row.reason = fault_->reason;
  return false;
}

void PlayerProcess::begin_move(std::optional<Duration> clock_left) {
  const Clock::time_point now = Clock::now();
  monitor_.begin_move(now, pauser_ ? pauser_->begin_move(now) : Duration{});
  if (clock_left) monitor_.start_clock(*clock_left);
  monitor_.reset_output();
}

void PlayerProcess::begin_handshake() {
  begin_move();
  monitor_.mark_handshake();
}

bool PlayerProcess::end_move() {
  const Clock::time_point now = Clock::now();
  if (pauser_) pauser_->end_move(now);
  if (auto fault = monitor_.end_move(now)) set_fault(std::move(*fault));
  if (closed_in_move_ && !fault_ && was_killed()) set_exit_fault(nullptr);
  return !fault_;
}

// A move that ends with the end of the output may have been cut short by a kill. A dying process
// closes its output just before we can see its exit, so we wait briefly.
bool PlayerProcess::was_killed() {
  process::Child& child = pipes_.child();
  const Duration cpu_deadline = child.sample().cpu + exit_grace;
  while (!child.poll_exit()) {
    const process::TreeSample sample = child.sample();
    if (!sample.running || sample.cpu > cpu_deadline) break;
    std::this_thread::sleep_for(pause_poll);
  }
  return is_outside_signal(child.poll_exit().value_or(process::Exit{}).signal);
}

bool PlayerProcess::wait_and_read(Clock::time_point deadline) {
  const std::uint64_t before = pipes_.received();
  const bool arrived = pipes_.wait_and_read(deadline);
  if (arrived) monitor_.count_output(pipes_.received() - before);
  if (pipes_.take_was_blocked()) monitor_.discard_recent_idle();
  return arrived;
}

bool PlayerProcess::within_limits(Clock::time_point now, bool awaiting_exit) {
  std::optional<Fault> fault = monitor_.check_output();
  if (!fault && now >= monitor_.next_check()) {
    fault = monitor_.check(now, awaiting_exit             ? RefereeState::awaiting_exit
                                : pipes_.input_was_read() ? RefereeState::input_exhausted
                                                          : RefereeState::waiting);
  }
  if (fault) set_fault(std::move(*fault));
  return !fault_;
}

bool PlayerProcess::waits_for_input(Clock::time_point now) {
  const bool input_read = pipes_.input_was_read();
  const process::TreeSample sample = pipes_.child().sample();
  if (!input_read || sample.running) {
    asleep_since_.reset();
    return false;
  }
  if (!asleep_since_) asleep_since_ = now;
  // We cannot see an event loop wait for input, so a long sleep counts too.
  return sample.reading_input() || now - *asleep_since_ > milliseconds(ever_paused_ ? 5 : 200);
}

PlayerProcess::WaitResult PlayerProcess::await_output(bool wants_pauses) {
  const WaitingScope waiting(context_.heartbeat);
  // Skipped on the first wait of a move, so that a fast move costs no clock reading.
  if (monitor_.output() != 0 && !within_limits(Clock::now())) return WaitResult::fault;
  for (bool paused = false;;) {
    const bool watch_for_pause =
        wants_pauses && (!pause_reported_ || pipes_.sent() != sent_at_pause_);
    Clock::time_point deadline = monitor_.next_check();
    if (watch_for_pause) deadline = Clock::now() + (paused ? Duration{} : pause_poll);
    if (wait_and_read(deadline)) {
      pause_reported_ = false;
      asleep_since_.reset();
      return WaitResult::bytes;
    }
    if ((closed_in_move_ = pipes_.closed())) return WaitResult::closed;
    if (paused) {
      pause_reported_ = ever_paused_ = true;
      sent_at_pause_ = pipes_.sent();
      asleep_since_.reset();
      return WaitResult::paused;
    }
    const Clock::time_point now = Clock::now();
    if (!within_limits(now)) return WaitResult::fault;
    paused = watch_for_pause && waits_for_input(now);
  }
}

// A clean exit is a fault only if there is a `clean_reason`.
void PlayerProcess::set_exit_fault(const char* clean_reason) {
  const process::Exit exit = kill_process();
  pipes_.drain_errors();
  fault_ = monitor_.check_exit(exit, pipes_.errors().tail());
  if (!fault_ && clean_reason != nullptr) {
    // For a library, ending the process is itself the mistake.
    fault_ = {context_.player.is_library() ? Verdict::re : Verdict::wa, clean_reason};
  }
  if (fault_) monitor_.count_move();
}

void PlayerProcess::diagnose_closed_output() {
  const WaitingScope waiting(context_.heartbeat);
  const Duration idle_before = monitor_.move_idle();
  while (!pipes_.ended()) {
    wait_and_read(monitor_.next_check());
    if (pipes_.ended()) break;
    if (!within_limits(Clock::now())) return;
    if (monitor_.move_idle() - idle_before > exit_grace) {
      return set_fault({Verdict::re, "it closed its stdout"});
    }
  }
  set_exit_fault("it exited with status 0 in the middle of a round");
}

void PlayerProcess::shut_down() {
  if (fault_) return;
  const WaitingScope waiting(context_.heartbeat);
  pipes_.close_input();
  begin_move();
  while (!on_terminal_ && !pipes_.ended()) {
    wait_and_read(monitor_.next_check());
    const Clock::time_point now = Clock::now();
    if (monitor_.output() > 64 * kib) break;
    if (now < monitor_.next_check()) continue;
    if (monitor_.check(now, RefereeState::awaiting_exit)) break;
    if (monitor_.move_cpu() + monitor_.move_idle() > exit_grace) break;
  }
  kill_process();
}

bool PlayerProcess::await_exit(bool any_exit) {
  const WaitingScope waiting(context_.heartbeat);
  begin_move();
  while (!pipes_.ended() || !pipes_.closed()) {
    if (!on_terminal_) pipes_.close_input();
    wait_and_read(monitor_.next_check());
    if (within_limits(Clock::now(), !on_terminal_)) continue;
    if (fault_->verdict == Verdict::ile) fault_->reason = "it did not end after its last round";
    return false;
  }
  set_exit_fault(nullptr);
  if (any_exit && fault_ && fault_->verdict == Verdict::re) fault_.reset();
  return !fault_;
}

void PlayerProcess::end_round(SeatRow& row, std::vector<MetricRow>& metrics) {
  pipes_.drain_errors();
  pipes_.errors().move_metrics_to(context_.seat, metrics);
  row.usage = monitor_.end_round(context_.seat, metrics);
  row.usage->first_case = context_.first_case;
  row.usage->end_case = context_.end_case;
  if (row.verdict == Verdict::ok) return;
  if (row.verdict == Verdict::ile && pipes_.stdin_closed()) row.reason += " It closed its stdin.";
  // A kill can cut a move short, and so make it look illegal.
  const int signal = fault_ ? fault_->evidence.signal : closed_in_move_ ? exit_signal_ : 0;
  row.evidence =
      Evidence{signal, std::string(pipes_.pending().substr(0, kib)), pipes_.errors().tail()};
}

}  // namespace tourney::players
