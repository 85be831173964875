#include "process/measure.hpp"

#include <linux/kcmp.h>
#include <sys/syscall.h>

#include <algorithm>
#include <ctime>

#include "process/procfs.hpp"

namespace tourney {
namespace {

// Places in /proc/PID/stat, counted from the state that follows the name.
constexpr unsigned reaped_user_ticks = 13;
constexpr unsigned reaped_system_ticks = 14;
constexpr unsigned thread_count = 17;

std::string_view stat_fields(const ProcPath& path, std::span<char> buffer) {
  const std::string_view stat = read_proc(path.c_str(), buffer);
  const std::size_t name_end = stat.rfind(") ");  // the name may hold anything
  return name_end == std::string_view::npos ? std::string_view() : stat.substr(name_end + 2);
}

bool is_reading_input(pid_t pid, pid_t thread) {
  std::array<char, 32> buffer;
  const std::string_view call = read_proc(ProcPath(pid, thread, "syscall").c_str(), buffer);
  const std::size_t first_argument = call.find(' ');
  if (first_argument == std::string_view::npos || call.starts_with('-')) return false;
  const std::uint64_t number = number_at(call, 0);
  return (number == SYS_read || number == SYS_readv) &&
         call.substr(first_argument).starts_with(" 0x0 ");
}

class TreeWalk {
 public:
  explicit TreeWalk(pid_t root) : found_{{root, 0}} {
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
    std::array<char, 4096> buffer;
    const std::string_view status = read_proc(ProcPath(pid, thread, "status").c_str(), buffer);
    const std::uint64_t peak = number_after(status, "\nVmHWM:");
    resident_kib_ += number_after(status, "\nVmRSS:");
    sample_.memory_kib = std::max(sample_.memory_kib, peak);
    return peak > 0;
  }

  void add_thread(pid_t pid, pid_t thread, char state) {
    ++sample_.threads;
    if (state == 'R' || state == 'D') sample_.running = true;
    if (state == 'S' && !sample_.reading_input) {
      sample_.reading_input = is_reading_input(pid, thread);
    }
    for_each_child(pid, thread, [&](pid_t child) { found_.push_back({child, pid}); });
  }

  std::vector<Member> found_;
  TreeSample sample_;
  std::uint64_t resident_kib_ = 0;
};

}  // namespace

Duration process_cpu(pid_t pid) {
  // What clock_getcpuclockid gives, without the system call with which it checks the pid.
  const auto clock = static_cast<clockid_t>(~static_cast<unsigned>(pid) << 3 | 2);
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

TreeSample measure_tree(pid_t root) { return TreeWalk(root).sample(); }

std::uint64_t own_resident_kib() {
  std::array<char, 128> buffer;
  return number_at(read_proc("/proc/self/statm", buffer), 1) * sysconf(_SC_PAGESIZE) / kib;
}

}  // namespace tourney
