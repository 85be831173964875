#include "process/tree_usage.hpp"

#include <linux/kcmp.h>
#include <sys/syscall.h>

#include <algorithm>
#include <ctime>

#include "process/procfs.hpp"

namespace tourney::process {
namespace {

// Fields of /proc/PID/stat, counted from the state that follows the name.
constexpr unsigned parent_pid = 1;
constexpr unsigned reaped_user_ticks = 13;
constexpr unsigned reaped_system_ticks = 14;
constexpr unsigned thread_count = 17;

std::string_view stat_fields(const ProcPath& path, std::span<char> buffer) {
  const std::string_view stat = read_proc(path.c_str(), buffer);
  const std::size_t name_end = stat.rfind(") ");  // the name may hold anything
  return name_end == std::string_view::npos ? std::string_view() : stat.substr(name_end + 2);
}

bool is_running(char state) { return state == 'R' || state == 'D'; }

// The user's groups come before the sizes in this file, and there may be thousands.
std::string_view read_status(const ProcPath& path, std::string& buffer) {
  for (buffer.resize(std::max<std::size_t>(buffer.size(), 4 * kib));;
       buffer.resize(4 * buffer.size())) {
    const std::string_view status = read_proc(path.c_str(), buffer);
    if (status.size() < buffer.size()) return status;
  }
}

class TreeWalk {
 public:
  TreeWalk(pid_t root, FileId input) : found_{{root, 0}}, input_(input) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked
    for (std::size_t next = 0; next < found_.size(); ++next) add_process(found_[next]);
    sample_.memory_kib = std::max(sample_.memory_kib, resident_kib_);
  }
  const TreeSample& sample() const { return sample_; }

 private:
  struct Member {
    pid_t pid;
    pid_t parent;
  };

  // A parent is read before its children, so a child that it reaps meanwhile is not counted twice.
  void add_process(Member member) {
    static const Duration tick = Duration(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK);
    const pid_t pid = member.pid;
    std::array<char, 512> buffer;
    const std::string_view stat = stat_fields(ProcPath(pid, "stat"), buffer);
    if (stat.empty()) return;
    ++sample_.processes;
    sample_.cpu += process_cpu(pid) + tick * (number_at(stat, reaped_user_ticks) +
                                              number_at(stat, reaped_system_ticks));
    // Between vfork and exec, a child's memory is its parent's.
    bool has_memory =
        member.parent != 0 && syscall(SYS_kcmp, pid, member.parent, KCMP_VM, 0, 0) == 0;
    const auto add = [&](pid_t thread, std::string_view fields) {
      if (fields.empty() || fields.front() == 'Z' || fields.front() == 'X') return;
      if (!has_memory) has_memory = add_memory(pid, thread);
      add_thread(pid, thread, fields.front());
    };
    if (number_at(stat, thread_count) == 1) return add(pid, stat);
    for_each_thread(pid, [&](pid_t thread) {
      add(thread, stat_fields(ProcPath(pid, thread, "stat"), buffer));
    });
  }

  bool add_memory(pid_t pid, pid_t thread) {
    const std::string_view status = read_status(ProcPath(pid, thread, "status"), status_);
    sample_.stack_kib = std::max(sample_.stack_kib, number_after(status, "\nVmStk:"));
    const std::uint64_t peak = number_after(status, "\nVmHWM:");
    resident_kib_ += number_after(status, "\nVmRSS:");
    sample_.memory_kib = std::max(sample_.memory_kib, peak);
    return peak > 0;
  }

  void add_thread(pid_t pid, pid_t thread, char state) {
    ++sample_.threads;
    if (is_running(state)) sample_.running = true;
    if (is_running(state)) ++sample_.running_threads;
    if (state == 'S' && !sample_.reading_input()) {
      const std::optional<InputWait> wait = input_wait_of(pid, thread, input_);
      if (!wait) sample_.running = true;
      sample_.input_wait = std::max(sample_.input_wait, wait.value_or(InputWait::none));
    }
    for_each_child(pid, thread, [&](pid_t child) { found_.push_back({child, pid}); });
  }

  std::vector<Member> found_;
  FileId input_;
  std::string status_;
  TreeSample sample_;
  std::uint64_t resident_kib_ = 0;
};

void add_scheduler_times(const char* path, SchedulerTimes& sum) {
  std::array<char, 96> buffer;
  const std::string_view fields = read_proc(path, buffer);
  sum.running += Duration(number_at(fields, 0));
  sum.waiting += Duration(number_at(fields, 1));
}

}  // namespace

Duration read_cpu_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

Duration process_cpu(pid_t pid) {
  // The id that clock_getcpuclockid returns, without its system call to check the pid.
  return read_cpu_clock(static_cast<clockid_t>(~static_cast<unsigned>(pid) << 3 | 2));
}

TreeSample measure_tree(pid_t root, FileId input) { return TreeWalk(root, input).sample(); }

bool is_awaited_by(pid_t root, pid_t pid) {
  std::array<char, 512> buffer;
  while (pid != root) {
    pid = static_cast<pid_t>(number_at(stat_fields(ProcPath(pid, "stat"), buffer), parent_pid));
    const std::uint64_t call = number_at(read_proc(ProcPath(pid, "syscall").c_str(), buffer), 0);
    if (call != SYS_wait4 && call != SYS_waitid) return false;
  }
  return true;
}

std::vector<pid_t> process_tree(pid_t root) {
  std::vector<pid_t> pids{root};
  for (std::size_t next = 0; next < pids.size(); ++next) {
    const pid_t pid = pids[next];
    for_each_thread(pid, [&](pid_t thread) {
      for_each_child(pid, thread, [&](pid_t child) { pids.push_back(child); });
    });
  }
  return pids;
}

SchedulerTimes scheduler_times_of_tree(pid_t root) {
  SchedulerTimes sum;
  for (const pid_t pid : process_tree(root)) {
    for_each_thread(pid, [&](pid_t thread) {
      add_scheduler_times(ProcPath(pid, thread, "schedstat").c_str(), sum);
    });
  }
  return sum;
}

SchedulerTimes own_scheduler_times() {
  SchedulerTimes times;
  add_scheduler_times("/proc/thread-self/schedstat", times);
  return times;
}

bool has_other_running_thread() {
  const pid_t self = getpid();
  bool found = false;
  for_each_thread(self, [&](pid_t thread) {
    if (found || thread == syscall(SYS_gettid)) return;
    std::array<char, 512> buffer;
    const std::string_view fields = stat_fields(ProcPath(self, thread, "stat"), buffer);
    found = !fields.empty() && is_running(fields.front());
  });
  return found;
}

std::uint64_t own_resident_kib() {
  std::array<char, 128> buffer;
  return number_at(read_proc("/proc/self/statm", buffer), 1) * sysconf(_SC_PAGESIZE) / kib;
}

}  // namespace tourney::process
