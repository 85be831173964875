#include "players/allowance.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace tourney {
namespace {

constexpr Duration shortest_tick = std::chrono::microseconds(250);
constexpr Duration usual_tick = std::chrono::milliseconds(4);
constexpr Duration longest_tick = std::chrono::milliseconds(20);
constexpr Duration idle_grace = std::chrono::milliseconds(100);

Duration tick_for(const Limits& limits) {
  Duration tick = usual_tick;
  for (const auto& limit : {limits.move_time, limits.round_time, limits.batch_time}) {
    if (limit) tick = std::clamp(*limit / 4, shortest_tick, tick);
  }
  return tick;
}

}  // namespace

Allowance::Allowance(const Limits& limits, Child& child)
    : limits_(limits), child_(child), tick_(tick_for(limits)), sampled_(Clock::now()) {}

void Allowance::take_sample(Clock::time_point now) {
  own_cpu_at_sample_ = child_.own_cpu();
  sample_ = child_.sample();
  sampled_ = now;
  unsampled_moves_ = {};
}

void Allowance::begin_move(Clock::time_point now) {
  if (!first_move_ && now - sampled_ > tick_) take_sample(now);
  move_began_ = now;
  move_ = {};
  cpu_before_move_ = sample_.cpu + unsampled_moves_;
  due_ = now + tick_;
}

std::optional<Fault> Allowance::check(Clock::time_point now) { return measure(now, true); }

// Once it has moved, it sleeps because we are late, which must not count as its idleness.
std::optional<Fault> Allowance::measure(Clock::time_point now, bool awaited) {
  const Duration cpu_before = sample_.cpu;
  // A longer gap is our own: Ctrl-Z, or a suspended machine.
  const Duration passed = std::min(now - std::max(sampled_, move_began_), 2 * longest_tick);
  take_sample(now);
  if (awaited && !sample_.running) {
    const Duration idle = std::max(Duration{}, passed - (sample_.cpu - cpu_before));
    move_.idle += idle;
    round_idle_ += idle;
    process_idle_ += idle;
  }
  const Duration wall = now - move_began_;
  move_.cpu = std::max(Duration{}, sample_.cpu - cpu_before_move_);
  if (first_move_) {
    forgiven_ = {std::min(move_.cpu, limits_.startup_allowance()),
                 std::min(move_.idle, limits_.startup_allowance())};
  } else if (sample_.threads == 1 && wall < 2 * tick_) {
    move_.cpu = std::min(move_.cpu, wall);
  }
  due_ = now + std::clamp(wall / 8, tick_, longest_tick);
  return verdict();
}

std::optional<Fault> Allowance::end_move(Clock::time_point now) {
  std::optional<Fault> fault;
  if (first_move_ || now - sampled_ > tick_ || sampled_ > move_began_) {
    fault = measure(now, false);
  } else {
    move_.cpu = now - move_began_;
    unsampled_moves_ += move_.cpu;
  }
  longest_move_ = std::max(longest_move_, move_.cpu - (first_move_ ? forgiven_.cpu : Duration{}));
  first_move_ = false;
  return fault;
}

std::optional<Fault> Allowance::verdict() const {
  if (sample_.memory_kib * kib > limits_.memory_allowance()) {
    return Fault{Verdict::mle, fmt::format("it used {} of memory; the limit is {}",
                                           size_text(sample_.memory_kib * kib),
                                           size_text(limits_.memory_allowance()))};
  }
  struct Budget {
    const char* scope;
    std::optional<Duration> limit;
    Spent spent;
    Spent forgiven;
  };
  for (const auto& [scope, limit, spent, forgiven] : {
           Budget{"on one move", limits_.move_allowance(), move_,
                  first_move_ ? forgiven_ : Spent{}},
           Budget{"in one round",
                  limits_.round_time,
                  {sample_.cpu - cpu_before_round_, round_idle_},
                  forgiven_},
           Budget{"in all", limits_.batch_time, {sample_.cpu, process_idle_}, {}},
       }) {
    if (!limit) continue;
    const auto exceeded = [&, scope = scope, limit = limit](const char* what, Duration used,
                                                            Duration startup) {
      return fmt::format(
          "it {} {} {}; the limit is {}{}", what, duration_text(used), scope, duration_text(*limit),
          startup > Duration{} ? ", after " + duration_text(startup) + " to start" : "");
    };
    if (spent.cpu - forgiven.cpu > *limit) {
      return Fault{Verdict::tle, exceeded("computed for", spent.cpu, forgiven.cpu)};
    }
    if (spent.idle - forgiven.idle > 2 * *limit + idle_grace) {
      return Fault{Verdict::ile, exceeded("sat idle for", spent.idle, forgiven.idle) +
                                     ". Does it flush its output?"};
    }
  }
  return std::nullopt;
}

Usage Allowance::end_round() {
  const Duration cpu = sample_.cpu + std::max(Duration{}, child_.own_cpu() - own_cpu_at_sample_);
  const Duration startup = limits_.round_time ? forgiven_.cpu : Duration{};
  const Duration in_round = std::max(Duration{}, cpu - cpu_before_round_);
  const Usage usage{std::max(Duration{}, in_round - startup), std::min(longest_move_, in_round),
                    cpu, sample_.memory_kib};
  cpu_before_round_ = cpu;
  forgiven_ = {};
  round_idle_ = longest_move_ = {};
  return usage;
}

}  // namespace tourney
