#include "cluster/slurm.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "process/capture.hpp"
#include "process/program.hpp"

namespace tourney {
namespace {

constexpr Duration longest_silence = std::chrono::minutes(15);

std::string complaint_of(const Captured& run) {
  if (run.timed_out) return "it did not answer";
  if (run.errors.empty()) return "it " + to_text(run.exit);
  return run.errors.substr(0, run.errors.find_last_not_of('\n') + 1);
}

// A user's defaults for squeue and scancel would filter our jobs out, or ask questions.
std::vector<std::string> without_defaults(const std::vector<std::string>& command) {
  std::vector<std::string> words{"env"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string variable = *entry;
    if (variable.starts_with("SQUEUE_") || variable.starts_with("SCANCEL_")) {
      words.insert(words.end(), {"-u", variable.substr(0, variable.find('='))});
    }
  }
  words.insert(words.end(), command.begin(), command.end());
  words.push_back(fmt::format("--user={}", getuid()));
  return words;
}

}  // namespace

bool TaskStatus::ended() const {
  constexpr std::array endings{"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                               "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
  return std::find(endings.begin(), endings.end(), state) != endings.end();
}

Slurm::Slurm(ClusterSettings settings) : settings_(std::move(settings)) {
  for (const char* command : {"sbatch", "squeue", "scancel"}) {
    if (const auto cause = why_not_executable(command)) {
      throw InputError("--cluster slurm needs Slurm's commands: " + *cause);
    }
  }
  const Captured trial = capture({sbatch(settings_.tasks, {"--test-only", "--wrap=true"})});
  if (!trial.exit.clean()) {
    throw InputError("Slurm would refuse the jobs that [cluster] describes: " +
                     complaint_of(trial));
  }
}

// Ours come last, so that they win over the user's options.
std::vector<std::string> Slurm::sbatch(std::size_t tasks,
                                       const std::vector<std::string>& rest) const {
  std::vector<std::string> words{"sbatch"};
  words.insert(words.end(), settings_.sbatch_options.begin(), settings_.sbatch_options.end());
  const std::string throttle = settings_.at_once > 0 ? fmt::format("%{}", settings_.at_once) : "";
  // Slurm's own requeueing has no bound.
  words.insert(words.end(), {"--parsable", "--no-requeue", "--job-name=" + settings_.job_name,
                             fmt::format("--array=0-{}{}", tasks - 1, throttle)});
  words.insert(words.end(), rest.begin(), rest.end());
  return words;
}

std::string Slurm::submit(const std::string& stem, std::size_t tasks) const {
  const Captured run = capture({sbatch(
      tasks, {"--chdir=" + settings_.folder, "--output=" + stem + "-%a.log",
              fmt::format("--wrap=exec {} {}-\"$SLURM_ARRAY_TASK_ID\" {}",
                          shell_quote(helper_path("task")),
                          shell_quote(settings_.folder + '/' + stem), settings_.workers)})});
  std::string id = run.output.substr(0, run.output.find_first_not_of("0123456789"));
  if (!run.exit.clean() || id.empty()) throw Failure("sbatch failed: " + complaint_of(run));
  return id;
}

std::optional<Queue> Slurm::queue() {
  const Captured run =
      capture({without_defaults({"squeue", "--noheader", "--all", "--array", "--states=all",
                                 "--format=%F_%K %T %r", "--name=" + settings_.job_name})},
              {.kept_bytes = 64 * mib});
  if (!run.exit.clean()) {
    if (!silent_since_) {
      spdlog::warn("squeue failed, and will be tried again: {}", printable(complaint_of(run)));
      silent_since_ = Clock::now();
    }
    if (Clock::now() - *silent_since_ < longest_silence) return std::nullopt;
    throw Failure(fmt::format("squeue has failed for {}: {}", duration_text(longest_silence),
                              complaint_of(run)));
  }
  silent_since_.reset();
  Queue queue;
  std::istringstream lines(run.output);
  TaskStatus status;
  for (std::string id; std::getline(lines >> id >> status.state >> std::ws, status.reason);) {
    queue[id] = status;
  }
  return queue;
}

void Slurm::cancel_all() const noexcept {
  std::string complaint;
  try {
    const Captured run = capture({without_defaults({"scancel", "--name=" + settings_.job_name})},
                                 {.wall_time = std::chrono::seconds(20), .interruptible = false});
    if (run.exit.clean()) return;
    complaint = complaint_of(run);
  } catch (const std::exception& error) {
    complaint = error.what();
  }
  spdlog::warn("jobs may be left ({}); to cancel them: scancel --name={}", printable(complaint),
               settings_.job_name);
}

}  // namespace tourney
