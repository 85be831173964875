// What the commands that play a tournament have in common.
#pragma once

#include "cli/command.hpp"
#include "cli/reading.hpp"
#include "config/config.hpp"
#include "engine/engine.hpp"

namespace tourney {

class Playing {
 public:
  // --jobs, --quiet, --format and --json, and the flags for the game and the limits.
  void declare(Arguments& arguments);

  Overrides overrides;
  FormatOption format;
  RunOptions options;

  // `overrides`, with the database filled in.
  const Overrides& overrides_for(const Invocation& invocation);
  // On Ctrl-C it prints the command that resumes, and throws Interrupted.
  RunSummary play(const Tournament& tournament, const Invocation& invocation);

  // 0 if --jobs was not given.
  unsigned jobs() const { return static_cast<unsigned>(jobs_.value_or(0)); }

 private:
  std::optional<std::uint64_t> jobs_;
  bool quiet_ = false;
};

}  // namespace tourney
