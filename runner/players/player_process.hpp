// Runs one player's process under its limits: waits for its output, and turns a broken limit or an
// early exit into a Fault. It serves both programs and isolated libraries.
#pragma once

#include <optional>

#include "players/limit_monitor.hpp"
#include "players/pauser.hpp"
#include "players/player_pipes.hpp"
#include "players/seat_context.hpp"

namespace tourney::players {

class PlayerProcess {
 public:
  PlayerProcess(const SeatContext& context, process::Launch launch, bool on_terminal);

  PlayerPipes& pipes() { return pipes_; }

  // `paused`: the program has read all its input and waits for more. Only if `wants_pauses`.
  enum class WaitResult : std::uint8_t { bytes, paused, closed, fault };

  // `clock_left` is what the player's clock shows, if the move is on one.
  void begin_move(std::optional<Duration> clock_left = {});
  // Like a move, but only startup_time limits it. End it with `end_move`.
  void begin_handshake();
  WaitResult await_output(bool wants_pauses);
  // Returns false if the move broke a limit.
  bool end_move();
  Duration last_move_time() const { return monitor_.last_move_time(); }
  Duration last_clock_time() const { return monitor_.last_clock_time(); }
  // Call after WaitResult::closed without a move. Finds the cause, and sets the fault.
  void diagnose_closed_output();
  void set_fault(Fault fault);
  bool has_fault() const { return fault_.has_value(); }
  // Only after a fault. The process has then been killed.
  const Fault& fault() const { return *fault_; }
  // Copies the fault to `row`. Returns false, as Player::choose does for a fault.
  bool report_fault(SeatRow& row) const;

  // Closes stdin, and gives the process a moment to exit before killing it. Never a fault.
  void shut_down();
  // Closes stdin unless it is a terminal, and waits for the exit. Returns false for a fault.
  bool await_exit(bool any_exit);

  // Adds the usage and the metrics. For a fault, also adds all evidence except the dialogue.
  void end_round(SeatRow& row, std::vector<MetricRow>& metrics);

 private:
  bool wait_and_read(Clock::time_point deadline);
  bool within_limits(Clock::time_point now, bool awaiting_exit = false);
  bool waits_for_input(Clock::time_point now);
  bool was_killed();
  process::Exit kill_process();
  void set_exit_fault(const char* clean_reason);

  const SeatContext& context_;
  std::vector<int> cores_;
  PlayerPipes pipes_;
  LimitMonitor monitor_;
  std::optional<Pauser> pauser_;  // if it has rivals, and may not ponder
  bool on_terminal_;
  std::optional<Fault> fault_;
  std::optional<Clock::time_point> asleep_since_;
  bool closed_in_move_ = false;
  bool ended_ = false;
  int exit_signal_ = 0;  // 0 if we killed it
  bool pause_reported_ = false;
  std::uint64_t sent_at_pause_ = 0;
  bool ever_paused_ = false;
};

}  // namespace tourney::players
