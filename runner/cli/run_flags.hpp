// The flags that `run`, `match`, `judge` and `tune` share, and the call that plays their
// tournament.
#pragma once

#include "cli/command.hpp"
#include "cli/result_options.hpp"
#include "engine/tournament_run.hpp"
#include "setup/setup.hpp"

namespace tourney::cli {

class RunFlags {
 public:
  // Declares --jobs, --cases, --max-log, --quiet, --format and --json, and the flags for the game
  // and the limits.
  void declare(Arguments& arguments, bool with_cases = true);

  // --objective, --strict and --verbose.
  void declare_verdict_flags(Arguments& arguments);

  setup::Overrides overrides;
  FormatOption format;
  engine::RunOptions options;

  // Returns `overrides`, with the database, the jobs and `quiet` filled in.
  const setup::Overrides& overrides_for(const Invocation& invocation);
  // Fills in the rest of `options`.
  void complete_options(const Invocation& invocation);
  // On Ctrl-C it prints the command that resumes, and throws Interrupted.
  engine::RunSummary play(const Tournament& tournament, const Invocation& invocation);
  // The same around any way of playing. `play_rounds` returns how many it played.
  void play_with(const Invocation& invocation, const std::function<std::uint64_t()>& play_rounds);

  // 0 if --jobs was not given.
  unsigned jobs() const { return static_cast<unsigned>(jobs_.value_or(0)); }

 private:
  std::optional<std::uint64_t> jobs_;
  ScoringOption scoring_;
  worker::WorkerClient client_;  // for restoring earlier versions
  bool quiet_ = false;
};

}  // namespace tourney::cli
