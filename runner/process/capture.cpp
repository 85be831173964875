#include "process/capture.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "core/interrupt.hpp"
#include "core/round_file.hpp"

namespace tourney::process {
namespace {

constexpr std::chrono::milliseconds capture_tick{20};

// The program's stdout or stderr. Keeps the start and the end.
class CapturedStream {
 public:
  explicit CapturedStream(std::uint64_t limit) : kept(limit) { set_nonblocking(pipe.read.get()); }

  // Returns false if there was nothing to read.
  bool read_some() {
    std::array<char, 65536> chunk;
    const ssize_t got = pipe.read ? read(pipe.read.get(), chunk.data(), chunk.size()) : 0;
    if (got == 0) pipe.read.close();
    if (got <= 0) return false;
    kept.add({chunk.data(), static_cast<std::size_t>(got)});
    return true;
  }

  // Call after all writers have ended.
  std::string finish() {
    while (read_some()) continue;
    return kept.text();
  }

  Pipe pipe;
  KeptStream kept;
};

}  // namespace

CaptureResult capture(Launch launch, const CaptureLimits& limits) {
  CapturedStream output(limits.kept_bytes);
  CapturedStream errors(limits.kept_bytes);
  launch.output = output.pipe.write.get();
  launch.errors = errors.pipe.write.get();
  Child child(launch);
  output.pipe.write.close();
  errors.pipe.write.close();

  CaptureResult result;
  const auto too_large = [&] { return result.usage.memory_kib > limits.memory / kib; };
  Duration elapsed{};
  Clock::time_point checked = Clock::now();
  while (!result.timed_out && !result.out_of_memory) {
    std::array<pollfd, 3> watched{{{output.pipe.read.get(), POLLIN},
                                   {errors.pipe.read.get(), POLLIN},
                                   {child.exit_descriptor(), POLLIN}}};
    poll(watched.data(), watched.size(), capture_tick.count());
    if (limits.interruptible) throw_if_interrupted();
    if (watched[0].revents != 0) output.read_some();
    if (watched[1].revents != 0) errors.read_some();
    if (watched[2].revents != 0) break;
    const Duration step = Clock::now() - checked;
    if (step < capture_tick) continue;
    checked += step;
    const Duration cpu_before = std::exchange(result.usage, child.sample()).cpu;
    // A much longer step means that we were stopped (Ctrl-Z), so the step is capped.
    elapsed += std::min<Duration>(
        step, result.usage.running ? result.usage.cpu - cpu_before : 5 * capture_tick);
    result.timed_out = elapsed > limits.wall_time;
    result.out_of_memory = too_large();
  }
  result.exit = child.kill_and_reap();
  result.usage = child.sample();
  result.out_of_memory = too_large();
  result.output = output.finish();
  result.errors = errors.finish();
  return result;
}

}  // namespace tourney::process
