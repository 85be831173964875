#include "process/cores.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <thread>

#include "process/procfs.hpp"

namespace tourney {
namespace {

std::vector<int> allowed_cores() {
  cpu_set_t set;
  std::vector<int> cores;
  if (sched_getaffinity(0, sizeof set, &set) != 0) return cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &set)) cores.push_back(core);
  }
  return cores;
}

// Pinning is only for speed, so a refusal is no error.
void run_on(const std::vector<int>& cores) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int core : cores) CPU_SET(core, &set);
  sched_setaffinity(0, sizeof set, &set);
}

std::map<int, std::uint64_t> idle_ticks() {
  std::map<int, std::uint64_t> ticks;
  std::ifstream stat("/proc/stat");
  for (std::string line; std::getline(stat, line) && line.starts_with("cpu");) {
    if (line[3] != ' ') ticks[static_cast<int>(number_after(line, "cpu"))] = number_at(line, 4);
  }
  return ticks;
}

std::vector<int> idlest_first(std::vector<int> cores) {
  std::map<int, std::uint64_t> before = idle_ticks();
  std::this_thread::sleep_for(std::chrono::milliseconds(12));  // just over one tick
  std::map<int, std::uint64_t> after = idle_ticks();
  // Among equals, the core on which the scheduler has just woken us.
  const int current = sched_getcpu();
  const auto merit = [&](int core) {
    return std::pair(after[core] - before[core], core == current);
  };
  std::stable_sort(cores.begin(), cores.end(), [&](int a, int b) { return merit(a) > merit(b); });
  return cores;
}

// A claim is a name among the abstract sockets: all users see it, and it goes with its process.
// Nothing listens on it. `place` counts the claims that share the core.
bool try_claim(const Descriptor& claim, int core, unsigned place) {
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format_to(address.sun_path + 1, "tourney-core-{}-{}", core, place);
  return bind(claim.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 ||
         errno != EADDRINUSE;
}

}  // namespace

unsigned allowed_core_count() { return std::max<unsigned>(1, allowed_cores().size()); }

CoreClaim::CoreClaim(unsigned count) : allowed_(allowed_cores()) {
  if (count == 0 || count >= allowed_.size()) return;
  const std::vector<int> candidates = idlest_first(allowed_);
  std::vector<int> chosen;
  for (unsigned place = 0; chosen.size() < count; ++place) {
    for (const int core : candidates) {
      if (chosen.size() == count) break;
      if (std::find(chosen.begin(), chosen.end(), core) != chosen.end()) continue;
      Descriptor claim(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
      if (!try_claim(claim, core, place)) continue;
      claims_.push_back(std::move(claim));
      chosen.push_back(core);
    }
  }
  run_on(chosen);
}

CoreClaim::~CoreClaim() {
  if (!claims_.empty()) run_on(allowed_);
}

}  // namespace tourney
