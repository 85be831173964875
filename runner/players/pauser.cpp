#include "players/pauser.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

#include "process/tree_usage.hpp"

namespace tourney::players {
namespace {

using std::chrono::microseconds;

// Clocks are read only after a move or a wait this long, so that quick exchanges cost nothing.
constexpr Duration min_measured_time = microseconds(100);
constexpr Duration listing_interval = microseconds(8000);
// Free CPU time between moves: a fixed part to get back to reading, and a share of the time that
// passes for a runtime's timers.
constexpr Duration free_cpu = microseconds(500);
constexpr int free_cpu_divisor = 20;

}  // namespace

Pauser::Pauser(pid_t pid) : pid_(pid), members_{{pid, {}}}, watching_([this] { watch(); }) {}

void Pauser::set_members(const std::vector<pid_t>& pids) {
  std::vector<Member> members;
  for (const pid_t pid : pids) {
    const auto known =
        std::ranges::find_if(members_, [&](const Member& member) { return member.pid == pid; });
    members.push_back(known != members_.end() ? *known : Member{pid, process::process_cpu(pid)});
  }
  members_ = std::move(members);
  listed_ = Clock::now();
}

// Returns the CPU time used outside moves since the last reading.
Duration Pauser::read_cpu() {
  Duration used{};
  for (Member& member : members_) {
    const Duration before = std::exchange(member.cpu, process::process_cpu(member.pid));
    used += std::max(Duration{}, member.cpu - before);
  }
  return std::max(Duration{}, used - std::exchange(unmeasured_moves_, {}));
}

void Pauser::count_off_turn(Clock::time_point now) {
  const Duration passed = now - std::exchange(since_, now);
  Duration excess = read_cpu() - passed / free_cpu_divisor;
  // One reading is no proof: when a virtual machine stalls, the running process is charged for it.
  if (!must_pause_) excess = std::min(excess, free_cpu);
  off_turn_cpu_ = std::max(Duration{}, off_turn_cpu_ + excess);
  if (off_turn_cpu_ > free_cpu) must_pause_ = true;
}

void Pauser::signal_members(int signal) const {
  kill(-pid_, signal);
  for (const Member& member : members_) kill(member.pid, signal);
}

// Lists the members again: some may have left the process group, and an old pid may be reused.
void Pauser::stop() {
  if (members_.size() > 1) set_members(process::process_tree(pid_));
  signal_members(SIGSTOP);
  if (!std::exchange(stopped_, true)) off_turn_cpu_ = {};
}

Duration Pauser::begin_move(Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(on_move_, true) && now - since_ > min_measured_time) count_off_turn(now);
  since_ = now;
  if (!std::exchange(stopped_, false)) return {};
  signal_members(SIGCONT);
  return off_turn_cpu_ > 10 * free_cpu ? off_turn_cpu_ : Duration{};
}

void Pauser::end_move(Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  on_move_ = false;
  const Duration wall = now - std::exchange(since_, now);
  if (must_pause_) stop();
  if (must_pause_ || wall > min_measured_time) {
    read_cpu();
  } else {
    unmeasured_moves_ += wall;
  }
}

void Pauser::watch() {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (on_move_ || now - since_ < min_measured_time) return;
  if (now - listed_ > listing_interval) set_members(process::process_tree(pid_));
  const Duration before = off_turn_cpu_;
  count_off_turn(now);
  if (must_pause_ && (!stopped_ || off_turn_cpu_ > before)) stop();
}

}  // namespace tourney::players
