// Runs a program to its end and collects its output: a build, a checker or a referee.
#pragma once

#include <string>

#include "core/verdict.hpp"
#include "process/child.hpp"

namespace tourney::process {

struct CaptureLimits {
  // Does not count time spent waiting for a core, or while we are stopped.
  Duration wall_time = std::chrono::minutes(2);
  std::uint64_t memory = 4096 * mib;
  std::uint64_t kept_bytes = mib;  // for each stream; the middle of a longer one is cut
  bool interruptible = true;       // false for cleaning up after Ctrl-C
};

struct CaptureResult {
  Exit exit;
  std::string output;
  std::string errors;
  bool timed_out = false;
  bool out_of_memory = false;
  TreeSample usage;

  // Such a run says nothing about the program, so it is worth another try.
  bool was_killed_from_outside() const {
    return !timed_out && !out_of_memory && is_outside_signal(exit.signal);
  }
};

// Sets launch.output and launch.errors itself. Throws as Child does, and Interrupted on Ctrl-C.
CaptureResult capture(Launch launch, const CaptureLimits& limits = {});

}  // namespace tourney::process
