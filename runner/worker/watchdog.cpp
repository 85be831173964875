#include "worker/watchdog.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <ctime>
#include <optional>
#include <thread>
#include <utility>

#include "process/child.hpp"
#include "worker/messages.hpp"

namespace tourney {
namespace {

constexpr Duration watch_period = std::chrono::milliseconds(4);
constexpr Duration game_limit = std::chrono::seconds(10);
constexpr Duration sleep_grace = std::chrono::milliseconds(100);

Duration cpu_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

// It allocates nothing, since the heap may be damaged.
class Watch {
 public:
  explicit Watch(const Pulse& pulse) : pulse_(pulse) {}

  std::optional<Alarm> look() {
    const Duration cpu = cpu_on(CLOCK_PROCESS_CPUTIME_ID) - cpu_on(CLOCK_THREAD_CPUTIME_ID);
    const Duration used = cpu - std::exchange(cpu_, cpu);
    if (changed(mark_, pulse_.mark)) {
      call_cpu_ = call_idle_ = {};
    } else {
      call_cpu_ += used;
      if (used < watch_period / 10) call_idle_ += watch_period;
    }
    if (changed(rounds_, pulse_.rounds)) round_cpu_ = {};
    if (changed(spans_, pulse_.spans)) span_cpu_ = {};
    if (was_too_large(pulse_)) return Alarm::memory;

    const unsigned code = mark_ & 255U;
    switch (static_cast<Activity>(code)) {
      case Activity::waiting:
        return std::nullopt;
      case Activity::game:
        return call_cpu_ + call_idle_ / 2 > game_limit ? std::optional(Alarm::game) : std::nullopt;
      case Activity::starting:
        return judge(pulse_.startup);
      default:
        return look_at_seat((code - static_cast<unsigned>(Activity::seat)) % max_seats, used);
    }
  }

 private:
  static bool changed(std::uint64_t& seen, const std::atomic<std::uint64_t>& now) {
    const std::uint64_t value = now.load(std::memory_order_relaxed);
    return std::exchange(seen, value) != value;
  }

  std::optional<Alarm> judge(Duration limit) const {
    if (call_cpu_ > limit) return Alarm::time;
    if ((call_idle_ - sleep_grace) / 2 > limit) return Alarm::idle;
    return std::nullopt;
  }

  // Whoever is on move at a sample is charged for the time since the last.
  std::optional<Alarm> look_at_seat(unsigned seat, Duration used) {
    const Pulse::SeatLimits& limits = pulse_.limits[seat];
    if ((round_cpu_[seat] += used) - 2 * watch_period > limits.round.load() ||
        (span_cpu_[seat] += used) - 2 * watch_period > limits.span.load()) {
      return Alarm::time;
    }
    return judge(std::min({limits.move.load(), limits.round.load(), limits.span.load()}));
  }

  const Pulse& pulse_;
  std::uint64_t mark_ = 0;
  std::uint64_t rounds_ = 0;
  std::uint64_t spans_ = 0;
  Duration cpu_{};
  Duration call_cpu_{};
  Duration call_idle_{};
  std::array<Duration, max_seats> round_cpu_{};
  std::array<Duration, max_seats> span_cpu_{};
};

}  // namespace

bool was_too_large(const Pulse& pulse) {
  const std::uint64_t limit = pulse.memory;
  rusage usage{};
  return limit != 0 && getrusage(RUSAGE_THREAD, &usage) == 0 &&
         static_cast<std::uint64_t>(usage.ru_maxrss) * kib > limit;
}

void start_watchdog(const Pulse& pulse) {
  std::thread([&pulse] {
    Watch watch(pulse);
    for (;;) {
      std::this_thread::sleep_for(watch_period);
      if (const auto alarm = watch.look()) {
        kill_descendants();
        _exit(static_cast<int>(*alarm));
      }
    }
  }).detach();
}

}  // namespace tourney
