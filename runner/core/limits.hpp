// A player's resource limits. Times are CPU time, unless `measure` says otherwise, and memory is
// resident memory. Both are summed over all of the player's processes.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include "core/lists.hpp"

namespace tourney::inline core {

using Duration = std::chrono::nanoseconds;
using Clock = std::chrono::steady_clock;

inline constexpr std::uint64_t kib = 1024;
inline constexpr std::uint64_t mib = 1024 * kib;

// What the time limits count. `wall` adds the time asleep, and counts parallel threads once.
enum class Measure : std::uint8_t { cpu, wall };
inline const Strings measure_names{"cpu", "wall"};

// A player's bank of time for a round. Each of its moves adds `increment`. If `moves` is not 0, the
// bank is also added again after each so many moves.
struct TimeControl {
  Duration bank{};
  Duration increment{};
  std::uint32_t moves = 0;

  bool operator==(const TimeControl&) const = default;
};

// The fields hold only what the user set. The functions add the defaults, so that a default is not
// part of a tournament's identity.
struct Limits {
  std::optional<Duration> startup_time;  // added to a process's first move and round
  std::optional<Duration> move_time;
  std::optional<Duration> round_time;
  std::optional<Duration> batch_time;  // one process's whole life, start-up included
  std::optional<std::uint64_t> memory;
  std::optional<std::uint64_t> output;     // bytes on stdout for one move
  std::optional<std::uint64_t> scratch;    // bytes in the sandbox's folder
  std::optional<std::uint32_t> processes;  // processes and threads in the sandbox
  std::optional<Measure> measure;
  std::optional<TimeControl> time_control;
  std::optional<Duration> time_margin;  // how far a player may go past its clock

  Duration startup_limit() const { return startup_time.value_or(std::chrono::seconds(5)); }
  // With no time limit at all, a player that hangs would stop the run.
  std::optional<Duration> move_limit() const {
    if (move_time || round_time || batch_time || time_control) return move_time;
    return std::chrono::seconds(10);
  }
  std::uint64_t memory_limit() const { return memory.value_or(2048 * mib); }
  std::uint64_t output_limit() const { return output.value_or(mib); }
  std::uint64_t scratch_limit() const { return scratch.value_or(64 * mib); }
  std::uint32_t process_limit() const { return processes.value_or(64); }

  bool is_wall_time() const { return measure == Measure::wall; }
  // Inside the worker, a library can be timed only by its CPU time.
  bool needs_own_process() const { return is_wall_time() || time_control; }
  bool operator==(const Limits&) const = default;
};

// The one list of limits. Calls `visit(key, member)`, where `key` is the name in configs and JSON.
template <class Visit>
void for_each_limit(const Visit& visit) {
  visit("startup_time", &Limits::startup_time);
  visit("move_time", &Limits::move_time);
  visit("round_time", &Limits::round_time);
  visit("batch_time", &Limits::batch_time);
  visit("memory", &Limits::memory);
  visit("output", &Limits::output);
  visit("scratch", &Limits::scratch);
  visit("processes", &Limits::processes);
  visit("measure", &Limits::measure);
  visit("time_control", &Limits::time_control);
  visit("time_margin", &Limits::time_margin);
}

// Returns `base`, with each limit that `over` sets replaced.
inline Limits override_limits(Limits base, const Limits& over) {
  for_each_limit([&](const char*, auto limit) {
    if (over.*limit) base.*limit = over.*limit;
  });
  return base;
}

// A player may sleep for twice a time limit, and 100 ms more. This form cannot overflow.
inline bool is_idle_too_long(Duration idle, Duration limit) {
  return (idle - std::chrono::milliseconds(100)) / 2 > limit;
}

inline double to_ms(Duration time) { return static_cast<double>(time.count()) / 1e6; }

}  // namespace tourney::inline core
