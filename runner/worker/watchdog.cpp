#include "worker/watchdog.hpp"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <optional>
#include <thread>
#include <utility>

#include "process/tree_usage.hpp"
#include "worker/messages.hpp"

namespace tourney::worker {
namespace {

constexpr Duration watch_period = std::chrono::milliseconds(4);
constexpr Duration game_limit = std::chrono::seconds(10);
constexpr Duration off_turn_limit = std::chrono::milliseconds(8);

std::atomic<bool> exiting{false};

// It allocates nothing, since the heap may be damaged.
class Watchdog {
 public:
  Watchdog(const Heartbeat& heartbeat, clockid_t main_clock)
      : heartbeat_(heartbeat), main_clock_(main_clock) {}

  std::optional<WatchdogAlarm> check() {
    const Duration main_cpu = process::read_cpu_clock(main_clock_);
    const Duration cpu = process::read_cpu_clock(CLOCK_PROCESS_CPUTIME_ID) -
                         process::read_cpu_clock(CLOCK_THREAD_CPUTIME_ID);
    const Duration used = cpu - std::exchange(cpu_, cpu);
    const Duration in_threads = used - (main_cpu - std::exchange(main_cpu_, main_cpu));
    if (changed(mark_, heartbeat_.mark)) {
      call_cpu_ = call_idle_ = {};
    } else {
      call_cpu_ += used;
      if (is_asleep(used)) call_idle_ += watch_period;
      if (heartbeat_.watches_threads && threads_run_off_turn(in_threads))
        return WatchdogAlarm::threads;
    }
    if (changed(rounds_, heartbeat_.rounds)) round_cpu_ = {};
    if (changed(batches_, heartbeat_.batches)) batch_cpu_ = {};
    if (passed_memory_limit(heartbeat_)) return WatchdogAlarm::memory;

    const unsigned code = mark_ & 255U;
    switch (static_cast<Activity>(code)) {
      case Activity::waiting:
        return std::nullopt;
      case Activity::game:
        return call_cpu_ + call_idle_ / 2 > game_limit ? std::optional(WatchdogAlarm::game)
                                                       : std::nullopt;
      case Activity::starting:
        return check_call(heartbeat_.startup);
      default:
        return check_seat((code - static_cast<unsigned>(Activity::seat)) % max_seats, used);
    }
  }

 private:
  static bool changed(std::uint64_t& seen, const std::atomic<std::uint64_t>& now) {
    const std::uint64_t value = now.load(std::memory_order_relaxed);
    return std::exchange(seen, value) != value;
  }

  // On a busy machine a call that uses no CPU may only be waiting for a core.
  bool is_asleep(Duration used) const {
    return static_cast<Activity>(mark_ & 255U) != Activity::waiting && used < watch_period / 10 &&
           !process::has_other_running_thread();
  }

  // We cannot tell which library owns a thread. But if threads compute during the moves of two
  // seats, then some compute during a rival's move. Our own helper threads stay far below the
  // limit.
  bool threads_run_off_turn(Duration in_threads) {
    const unsigned code = mark_ & 255U;
    if (code == static_cast<unsigned>(Activity::game) ||
        code == static_cast<unsigned>(Activity::starting)) {
      return false;
    }
    Duration& total = thread_cpu_[code % thread_cpu_.size()];
    total = std::clamp(total + in_threads - watch_period / 10, Duration{}, 2 * off_turn_limit);
    return std::ranges::count_if(thread_cpu_, [](Duration cpu) { return cpu > off_turn_limit; }) >
           1;
  }

  std::optional<WatchdogAlarm> check_call(Duration limit) const {
    if (call_cpu_ > limit) return WatchdogAlarm::time;
    if (is_idle_too_long(call_idle_, limit)) return WatchdogAlarm::idle;
    return std::nullopt;
  }

  // The seat that is moving at a sample is charged for all time since the last sample.
  std::optional<WatchdogAlarm> check_seat(unsigned seat, Duration used) {
    const Heartbeat::SeatLimits& limits = heartbeat_.limits[seat];
    if ((round_cpu_[seat] += used) - 2 * watch_period > limits.round.load() ||
        (batch_cpu_[seat] += used) - 2 * watch_period > limits.batch.load()) {
      return WatchdogAlarm::time;
    }
    return check_call(std::min({limits.move.load(), limits.round.load(), limits.batch.load()}));
  }

  const Heartbeat& heartbeat_;
  clockid_t main_clock_;
  Duration main_cpu_{};
  std::array<Duration, static_cast<unsigned>(Activity::seat) + max_seats> thread_cpu_{};
  std::uint64_t mark_ = 0;
  std::uint64_t rounds_ = 0;
  std::uint64_t batches_ = 0;
  Duration cpu_{};
  Duration call_cpu_{};
  Duration call_idle_{};
  std::array<Duration, max_seats> round_cpu_{};
  std::array<Duration, max_seats> batch_cpu_{};
};

}  // namespace

bool passed_memory_limit(const Heartbeat& heartbeat) {
  const std::uint64_t limit = heartbeat.memory;
  rusage usage{};
  return limit != 0 && getrusage(RUSAGE_THREAD, &usage) == 0 &&
         static_cast<std::uint64_t>(usage.ru_maxrss) * kib > limit;
}

void exit_worker(const process::Exit& exit) {
  exiting = true;
  process::kill_descendants();
  if (exit.signal != 0) {
    // Only a real signal tells the runner of a kill from outside, because a library can call exit.
    sigset_t none;
    sigemptyset(&none);
    std::signal(exit.signal, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    raise(exit.signal);
  }
  _exit(exit.status);
}

bool worker_is_exiting() { return exiting; }

void start_watchdog(const Heartbeat& heartbeat) {
  clockid_t main_clock{};
  pthread_getcpuclockid(pthread_self(), &main_clock);
  std::thread([&heartbeat, main_clock] {
    Watchdog watchdog(heartbeat, main_clock);
    for (;;) {
      std::this_thread::sleep_for(watch_period);
      if (const auto alarm = watchdog.check()) exit_worker({static_cast<int>(*alarm)});
    }
  }).detach();
}

}  // namespace tourney::worker
