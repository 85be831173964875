// The three Slurm commands that we use. Our jobs are known by their name, so that those of a run
// that was killed are found too.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "cluster/settings.hpp"

namespace tourney {

struct TaskStatus {
  std::string state;   // "PENDING", "RUNNING", "PREEMPTED", ...
  std::string reason;  // why it is pending, or "None"
  bool ended() const;
};

// By "JOB_INDEX", as Slurm writes an array's task. Slurm soon forgets tasks that have ended.
using Queue = std::map<std::string, TaskStatus>;

class Slurm {
 public:
  // Throws InputError if Slurm is missing, or would refuse our jobs.
  explicit Slurm(ClusterSettings settings);

  // Task I plays STEM-I.task, and logs to STEM-I.log. Returns the job's id. Throws Failure.
  std::string submit(const std::string& stem, std::size_t tasks) const;
  // Nothing while the controller does not answer; Failure once that has gone on for long.
  std::optional<Queue> queue();
  // Works after Ctrl-C too. Only warns if it fails.
  void cancel_all() const noexcept;

 private:
  std::vector<std::string> sbatch(std::size_t tasks, const std::vector<std::string>& rest) const;

  ClusterSettings settings_;
  std::optional<Clock::time_point> silent_since_;
};

}  // namespace tourney
