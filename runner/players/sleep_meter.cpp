#include "players/sleep_meter.hpp"

#include <algorithm>

namespace tourney::players {
namespace {

constexpr Duration max_unseen_sleep = std::chrono::milliseconds(30);
constexpr Duration max_ended_cpu = std::chrono::microseconds(200);

}  // namespace

SleepMeter::Reading SleepMeter::read(Duration cpu) const {
  const process::SchedulerTimes player = process::scheduler_times_of_tree(root_);
  return {player.waiting + process::own_scheduler_times().waiting, cpu - player.running,
          player.running > Duration{}};
}

void SleepMeter::begin_move(Duration cpu) {
  if (is_sleeper_) before_ = read(cpu);
}

Duration SleepMeter::sleep_in_move(Duration cpu, Duration off_core, Duration seen) const {
  if (!before_ || off_core <= seen) return seen;
  const Reading after = read(cpu);
  const Duration waits = after.core_waits - before_->core_waits;
  const bool is_complete =
      after.is_known && waits >= Duration{} && after.ended_cpu - before_->ended_cpu < max_ended_cpu;
  return is_complete ? std::clamp(off_core - waits, seen, seen + max_unseen_sleep) : seen;
}

}  // namespace tourney::players
