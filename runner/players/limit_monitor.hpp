// Checks one player's processes against its limits, under any referee, and explains each fault.
//
// Walking /proc costs as much as several exchanges, so we sample only every few milliseconds. A
// shorter move cannot pass a limit by much, and is charged its wall time. Any doubt favours the
// player, and time spent waiting for a core or for us never counts. So a clock is charged
// for the time in which the player computed or slept.
#pragma once

#include <optional>

#include "core/entrant.hpp"
#include "core/records.hpp"
#include "players/sleep_meter.hpp"
#include "process/child.hpp"

namespace tourney::players {

// What the referee is doing at a check.
enum class RefereeState : std::uint8_t {
  busy,             // the player may be waiting for the referee
  waiting,          // for the player
  input_exhausted,  // waiting; the player has read all input, and none comes before its move
  awaiting_exit,
};

class LimitMonitor {
 public:
  LimitMonitor(const PlayerSpec& player, process::Child& child);

  // `stolen_cpu` was used while the player should have been paused. This move is charged for it.
  void begin_move(Clock::time_point now, Duration stolen_cpu = {});
  // Call one of these right after `begin_move`, if the move is on a clock, or is a handshake.
  void start_clock(Duration left);
  void mark_handshake() { is_handshake_ = true; }
  // When `check` should next be called, while a move is awaited.
  Clock::time_point next_check() const { return next_check_; }
  // Read the player's output between two checks.
  std::optional<Fault> check(Clock::time_point now, RefereeState state);
  std::optional<Fault> end_move(Clock::time_point now);
  // Call if the player may have slept since the last check because we left a pipe full or empty.
  void discard_recent_idle();

  // Output counts towards the limit until `reset_output`.
  void count_output(std::size_t bytes);
  void reset_output() { output_ = 0; }
  std::uint64_t output() const { return output_; }
  std::optional<Fault> check_output() const;

  // Call after the player has ended. Returns a broken limit, or else a bad exit. `errors` is the
  // end of its stderr. Throws Failure if a full disk may be the cause.
  std::optional<Fault> check_exit(const process::Exit& exit, std::string_view errors);
  // Counts the current move towards the round's longest, when a fault or an exit has cut it short.
  void count_move();
  // Returns the round's usage, and starts the next round. If the limits are on wall time, also adds
  // the metric `wall_ms` for `seat`.
  Usage end_round(unsigned seat, std::vector<MetricRow>& metrics);

  const process::TreeSample& last_sample() const { return sample_; }
  Duration move_cpu() const { return move_.cpu; }
  // The time of the last finished move, as the limits count it.
  Duration last_move_time() const { return last_move_time_; }
  // What the last finished move costs on a clock.
  Duration last_clock_time() const { return last_clock_time_; }
  // How long the player has slept in this move. Waiting for a core is not sleep.
  Duration move_idle() const { return move_.idle; }

 private:
  struct TimeUsed {
    Duration cpu{};
    Duration idle{};
  };
  void take_sample();
  bool may_skip_walk(Clock::time_point now) const;
  void sample_cpu_only(Clock::time_point now);
  std::optional<Fault> check_sample(Clock::time_point now, RefereeState state);
  void count_idleness(Clock::time_point now, RefereeState state);
  void count_move_cpu(Clock::time_point now);
  bool is_deadlocked(RefereeState state);
  std::optional<Fault> memory_fault() const;
  std::optional<Fault> time_fault(RefereeState state) const;
  bool is_starting() const { return first_move_ || is_handshake_; }
  Duration unsampled_move_cpu(Duration wall);
  Duration clock_time(Duration wall, bool is_final) const;
  std::optional<Fault> clock_fault(Duration time) const;
  std::optional<Fault> handshake_fault() const;

  Limits limits_;
  bool is_library_;
  bool has_read_only_folder_;
  process::Child& child_;
  Duration tick_;
  Duration walk_interval_;  // between short moves

  process::TreeSample sample_;
  unsigned cores_;
  // CPU time that threads used side by side. Limits on wall time do not count it.
  Duration parallel_cpu_{};
  Duration parallel_before_round_{};
  Duration parallel_before_move_{};
  Duration own_cpu_at_sample_{};
  Clock::time_point sampled_;
  Clock::time_point walked_;  // the last sample that read /proc
  Clock::time_point next_check_;
  Duration unsampled_moves_{};  // wall time of the moves since the last sample

  bool was_asleep_ = false;  // at the last check, while the referee waited
  bool was_stuck_ = false;   // and reading an input that could not come
  Duration unconfirmed_idle_{};
  std::uint64_t output_ = 0;

  bool first_move_ = true;
  Clock::time_point move_began_;
  Duration cpu_before_move_{};
  Duration cpu_before_round_{};
  Duration stolen_cpu_{};
  TimeUsed move_;
  TimeUsed startup_;  // free time for starting, in the first round
  Duration round_idle_{};
  Duration process_idle_{};
  Duration longest_move_{};
  Duration last_move_time_{};

  bool is_handshake_ = false;
  std::optional<Duration> clock_left_;  // if this move is on a clock
  Duration parallel_in_move_{};         // which a clock never counts, whatever the measure
  SleepMeter sleep_meter_;
  Duration last_clock_time_{};
};

}  // namespace tourney::players
