#include "players/limit_monitor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "loader/abi.hpp"
#include "process/cores.hpp"

namespace tourney::players {
namespace {

constexpr Duration min_tick = std::chrono::microseconds(250);
constexpr Duration default_tick = std::chrono::milliseconds(4);
constexpr Duration max_tick = std::chrono::milliseconds(20);
// A longer gap between two samples means that we were stopped, and perhaps the player too.
constexpr Duration max_gap = std::chrono::milliseconds(100);
constexpr Duration deadlock_time = std::chrono::milliseconds(200);
// A shorter move cannot have waited long for a core, so a clock is charged its wall time.
constexpr Duration min_measured_move = std::chrono::microseconds(100);

Duration tick_for(const Limits& limits, Duration tick) {
  for (const auto& limit : {limits.move_time, limits.round_time, limits.batch_time}) {
    if (limit) tick = std::clamp(*limit / 4, min_tick, tick);
  }
  return tick;
}

// What an idle player was doing, as far as we can see.
const char* idleness_hint(const process::TreeSample& sample, RefereeState state) {
  if (state == RefereeState::awaiting_exit) return "It should have ended by then.";
  if (sample.input_wait != process::InputWait::none) return "Does it flush its output?";
  return "It was asleep. Did it flush its output first?";
}

}  // namespace

LimitMonitor::LimitMonitor(const PlayerSpec& player, process::Child& child)
    : limits_(player.limits),
      is_library_(player.is_library()),
      has_read_only_folder_(player.sandbox && player.own_folder.empty()),
      child_(child),
      tick_(tick_for(limits_, default_tick)),
      walk_interval_(tick_for(limits_, max_tick)),
      cores_(limits_.is_wall_time() || limits_.time_control ? process::allowed_core_count() : 1),
      sampled_(Clock::now()),
      sleep_meter_(child.pid()) {}

void LimitMonitor::take_sample() {
  own_cpu_at_sample_ = child_.own_cpu();
  const process::TreeSample before = std::exchange(sample_, child_.sample());
  const Duration passed = Clock::now() - sampled_;
  if (cores_ > 1) {
    // On a busy machine, threads that could run side by side take turns.
    const unsigned width =
        std::clamp(std::min(before.running_threads, sample_.running_threads), 1U, cores_);
    const Duration used = sample_.cpu - before.cpu;
    const Duration parallel = used - std::min(passed, used / width);
    (limits_.is_wall_time() ? parallel_cpu_ : parallel_in_move_) += parallel;
  }
  walked_ = sampled_ += passed;
  unsampled_moves_ = {};
}

// A lone process's CPU time takes one system call. Its memory and any new child can wait a little.
bool LimitMonitor::may_skip_walk(Clock::time_point now) const {
  return sample_.processes == 1 && cores_ == 1 && now - walked_ < walk_interval_;
}

void LimitMonitor::sample_cpu_only(Clock::time_point now) {
  const Duration before = std::exchange(own_cpu_at_sample_, child_.own_cpu());
  sample_.cpu += own_cpu_at_sample_ - before;
  sampled_ = now;
  unsampled_moves_ = {};
}

void LimitMonitor::begin_move(Clock::time_point now, Duration stolen_cpu) {
  if (!first_move_ && now - sampled_ > tick_) {
    may_skip_walk(now) ? sample_cpu_only(now) : take_sample();
    now = sampled_;
  }
  move_began_ = now;
  move_ = {};
  stolen_cpu_ = stolen_cpu;
  cpu_before_move_ = sample_.cpu + unsampled_moves_;
  parallel_before_move_ = parallel_cpu_;
  next_check_ = now + tick_;
  is_handshake_ = false;
  clock_left_.reset();
  parallel_in_move_ = {};
  discard_recent_idle();
}

void LimitMonitor::start_clock(Duration left) {
  clock_left_ = left;
  sleep_meter_.begin_move(cpu_before_move_);
}

void LimitMonitor::discard_recent_idle() {
  was_asleep_ = was_stuck_ = false;
  unconfirmed_idle_ = {};
}

// Idle time is the time between two samples that both find the player asleep. The player may have
// answered just before the second, so the time counts only if we still wait at the third.
void LimitMonitor::count_idleness(Clock::time_point now, RefereeState state) {
  const Duration passed = std::min(now - sampled_, max_gap);
  const Duration cpu_before = sample_.cpu;
  take_sample();
  if (state == RefereeState::busy) return discard_recent_idle();
  // It was asleep at the last check, and had not answered.
  if (was_asleep_) sleep_meter_.note_asleep();
  move_.idle += unconfirmed_idle_;
  round_idle_ += unconfirmed_idle_;
  process_idle_ += unconfirmed_idle_;
  const bool slept = std::exchange(was_asleep_, !sample_.running) && !sample_.running;
  unconfirmed_idle_ =
      slept ? std::max(Duration{}, passed - (sample_.cpu - cpu_before)) : Duration{};
}

void LimitMonitor::count_move_cpu(Clock::time_point now) {
  const Duration wall = now - move_began_;
  move_.cpu = std::max(Duration{},
                       sample_.cpu - cpu_before_move_ - (parallel_cpu_ - parallel_before_move_));
  if (is_starting()) {
    startup_ = {std::min(move_.cpu, limits_.startup_limit()),
                std::min(move_.idle, limits_.startup_limit())};
  } else if (sample_.threads == 1 && wall < 2 * tick_) {
    move_.cpu = std::min(move_.cpu, wall);
  }
  move_.cpu += stolen_cpu_;
  const bool needs_each_tick =
      limits_.is_wall_time() || (clock_left_ && (was_asleep_ || cores_ > 1));
  next_check_ = now + std::clamp(wall / 8, tick_, needs_each_tick ? tick_ : max_tick);
}

// A single thread that reads an empty input while we wait for it can never continue. We must see
// this twice with no output between, because it may have moved just before the first sample.
bool LimitMonitor::is_deadlocked(RefereeState state) {
  const bool stuck = state == RefereeState::input_exhausted && sample_.threads == 1 &&
                     sample_.reading_input() && move_.idle > deadlock_time;
  return std::exchange(was_stuck_, stuck) && stuck;
}

std::optional<Fault> LimitMonitor::check(Clock::time_point now, RefereeState state) {
  count_idleness(now, state);
  return check_sample(now, state);
}

std::optional<Fault> LimitMonitor::check_sample(Clock::time_point now, RefereeState state) {
  count_move_cpu(now);
  if (auto fault = memory_fault()) return fault;
  if (auto fault = time_fault(state)) return fault;
  if (auto fault = handshake_fault()) return fault;
  if (auto fault = clock_fault(clock_time(now - move_began_, false))) return fault;
  if (!is_deadlocked(state)) return std::nullopt;
  return Fault{Verdict::ile, "it waits for input while we wait for it. Does it flush its output?"};
}

// A clock adds up many short moves, so it must not be charged for their waits for a core.
Duration LimitMonitor::unsampled_move_cpu(Duration wall) {
  if (!clock_left_ || wall < min_measured_move) return wall;
  return std::clamp(child_.own_cpu() - own_cpu_at_sample_ - unsampled_moves_, Duration{}, wall);
}

std::optional<Fault> LimitMonitor::end_move(Clock::time_point now) {
  const Duration wall = now - move_began_;
  const bool clock_needs_sample = clock_left_ && sample_.processes > 1 && wall >= min_measured_move;
  std::optional<Fault> fault;
  if (first_move_ || now - sampled_ > tick_ || sampled_ > move_began_ || stolen_cpu_ > Duration{} ||
      clock_needs_sample) {
    wall < tick_&& may_skip_walk(now) ? sample_cpu_only(now) : take_sample();
    discard_recent_idle();
    fault = check_sample(now, RefereeState::busy);
  } else {
    move_.cpu = unsampled_move_cpu(wall);
    unsampled_moves_ += move_.cpu;
  }
  if (clock_left_) {
    last_clock_time_ = clock_time(wall, true);
    if (!fault) fault = clock_fault(last_clock_time_);
    clock_left_.reset();
  }
  count_move();
  last_move_time_ = move_.cpu + (limits_.is_wall_time() ? move_.idle : Duration{});
  first_move_ = false;
  move_ = {};
  return fault;
}

void LimitMonitor::count_move() {
  if (is_handshake_) return;
  longest_move_ = std::max(longest_move_, move_.cpu - (first_move_ ? startup_.cpu : Duration{}));
}

Duration LimitMonitor::clock_time(Duration wall, bool is_final) const {
  const Duration computed =
      std::clamp(move_.cpu - stolen_cpu_ - parallel_in_move_, Duration{}, wall);
  const Duration slept = is_final ? sleep_meter_.sleep_in_move(sample_.cpu + unsampled_moves_,
                                                               wall - computed, move_.idle)
                                  : move_.idle;
  const Duration time = std::min(wall, computed + slept) + stolen_cpu_;
  return first_move_ ? std::max(Duration{}, time - limits_.startup_limit()) : time;
}

std::optional<Fault> LimitMonitor::clock_fault(Duration time) const {
  const Duration margin = limits_.time_margin.value_or(Duration{});
  if (!clock_left_ || time <= *clock_left_ + margin) return std::nullopt;
  return Fault{Verdict::tle,
               fmt::format("it lost on time: it took {} for a move, with {} on its clock{}",
                           duration_text(time), duration_text(*clock_left_),
                           margin > Duration{} ? " and a margin of " + duration_text(margin) : "")};
}

std::optional<Fault> LimitMonitor::handshake_fault() const {
  const Duration time = move_.cpu + move_.idle;
  if (!is_handshake_ || time <= limits_.startup_limit()) return std::nullopt;
  return Fault{move_.idle > move_.cpu ? Verdict::ile : Verdict::tle,
               fmt::format("it was not ready after {}; startup_time is {}", duration_text(time),
                           duration_text(limits_.startup_limit()))};
}

void LimitMonitor::count_output(std::size_t bytes) {
  output_ += bytes;
  was_stuck_ = false;
}

std::optional<Fault> LimitMonitor::check_output() const {
  if (output_ <= limits_.output_limit()) return std::nullopt;
  return Fault{Verdict::ole,
               fmt::format("it printed over {} for one move", size_text(limits_.output_limit()))};
}

std::optional<Fault> LimitMonitor::memory_fault() const {
  const std::uint64_t limit = limits_.memory_limit();
  if (sample_.memory_kib * kib <= limit) return std::nullopt;
  const bool on_stack = sample_.stack_kib > sample_.memory_kib / 2;
  return Fault{
      on_stack && is_library_ ? Verdict::re : Verdict::mle,
      fmt::format("it used {} of memory{}; the limit is {}", size_text(sample_.memory_kib * kib),
                  on_stack ? ", mostly for its stack" : "", size_text(limit))};
}

std::optional<Fault> LimitMonitor::time_fault(RefereeState state) const {
  struct Budget {
    const char* scope;
    std::optional<Duration> limit;
    TimeUsed used;
    TimeUsed startup;
  };
  for (const auto& [scope, limit, used, startup] : {
           Budget{"on one move", is_handshake_ ? std::nullopt : limits_.move_limit(), move_,
                  first_move_ ? startup_ : TimeUsed{}},
           Budget{"in one round",
                  limits_.round_time,
                  {sample_.cpu - cpu_before_round_ - (parallel_cpu_ - parallel_before_round_),
                   round_idle_},
                  startup_},
           Budget{"in all", limits_.batch_time, {sample_.cpu - parallel_cpu_, process_idle_}, {}},
       }) {
    if (!limit) continue;
    const auto exceeded = [&, scope = scope, limit = limit](const char* what, Duration time,
                                                            Duration extra) {
      return fmt::format("it {} {} {}; the limit is {}{}", what, duration_text(time), scope,
                         duration_text(*limit),
                         extra > Duration{} ? ", after " + duration_text(extra) + " to start" : "");
    };
    if (limits_.is_wall_time()) {
      const Duration free = std::min(startup.cpu + startup.idle, limits_.startup_limit());
      if (used.cpu + used.idle - free <= *limit) continue;
      return Fault{Verdict::tle, exceeded("took", used.cpu + used.idle, free)};
    }
    if (used.cpu - startup.cpu > *limit) {
      return Fault{Verdict::tle, exceeded("computed for", used.cpu, startup.cpu)};
    }
    if (state != RefereeState::busy && is_idle_too_long(used.idle - startup.idle, *limit)) {
      return Fault{Verdict::ile, exceeded("sat idle for", used.idle, startup.idle) + ". " +
                                     idleness_hint(sample_, state)};
    }
  }
  return std::nullopt;
}

std::optional<Fault> LimitMonitor::check_exit(const process::Exit& exit, std::string_view errors) {
  if (auto overrun = check(Clock::now(), RefereeState::busy)) return overrun;
  if (exit.clean()) return std::nullopt;
  const auto says = [&](std::string_view words) { return contains(errors, words); };
  // Java and Node refuse memory past the limit before it is ever resident.
  if ((says("OutOfMemoryError: Java heap space") || says("JavaScript heap out of memory")) &&
      !is_outside_signal(exit.signal)) {
    return Fault{Verdict::mle, fmt::format("it ran out of heap space; the memory limit is {}",
                                           size_text(limits_.memory_limit()))};
  }
  child_.require_disk_space(limits_.scratch_limit(), says("No space left on device"));
  const char* const hint =
      has_read_only_folder_ && says("Read-only file system")
          ? ". In the sandbox a `command` may write only in /tmp, and a `source` in its folder too"
          : "";
  return Fault{Verdict::re, "it " + process::to_text(exit) + hint, {.signal = exit.signal}};
}

Usage LimitMonitor::end_round(unsigned seat, std::vector<MetricRow>& metrics) {
  const Duration cpu = sample_.cpu + std::max(Duration{}, child_.own_cpu() - own_cpu_at_sample_);
  const Duration startup = limits_.round_time ? startup_.cpu : Duration{};
  const Duration in_round = std::max(Duration{}, cpu - cpu_before_round_);
  const Usage usage{std::max(Duration{}, in_round - startup), std::min(longest_move_, in_round),
                    cpu, child_.peak_memory_kib()};
  if (limits_.is_wall_time()) {
    const Duration wall = in_round - (parallel_cpu_ - parallel_before_round_) + round_idle_;
    loader::set_metric(metrics, static_cast<std::int32_t>(seat), wall_time_metric, to_ms(wall));
  }
  cpu_before_round_ = cpu;
  parallel_before_round_ = parallel_cpu_;
  startup_ = {};
  round_idle_ = longest_move_ = {};
  return usage;
}

}  // namespace tourney::players
