// Measures the CPU time, memory and state of live processes through /proc.
#pragma once

#include <vector>

#include "core/limits.hpp"
#include "process/input_wait.hpp"

namespace tourney::process {

// A process and its descendants at one moment, without a sandbox's helper processes. In a Child's
// samples, the time and the sizes never fall.
struct TreeSample {
  Duration cpu{};                // since the start, including ended descendants
  std::uint64_t memory_kib = 0;  // the peak of the summed resident sizes, or of any one process
  std::uint64_t stack_kib = 0;   // the peak of any process's main stack
  bool running = false;          // some thread is on a core, waits for one, or waits for a disk
  InputWait input_wait = InputWait::none;  // the most certain of any thread
  unsigned processes = 0;
  unsigned threads = 0;
  unsigned running_threads = 0;

  bool reading_input() const { return input_wait == InputWait::read; }
};

// May miss a process that ends meanwhile, but counts none twice. `input` is the root's stdin.
TreeSample measure_tree(pid_t root, FileId input);
// Whether each ancestor of the process, up to `root`, is blocked in a wait for a child to end.
bool is_awaited_by(pid_t root, pid_t pid);

// The scheduler's totals for threads that are alive. All are 0 if the kernel does not keep them.
struct SchedulerTimes {
  Duration running{};
  Duration waiting{};  // for a core
};
// Summed over the threads of `root` and its descendants.
SchedulerTimes scheduler_times_of_tree(pid_t root);
SchedulerTimes own_scheduler_times();  // of this thread

// `root` and its descendants.
std::vector<pid_t> process_tree(pid_t root);
Duration read_cpu_clock(clockid_t clock);
// The CPU time of one process's threads. Zero once it has been reaped.
Duration process_cpu(pid_t pid);
// Whether another thread of this process is `running`, as above. Allocates nothing.
bool has_other_running_thread();
std::uint64_t own_resident_kib();

}  // namespace tourney::process
