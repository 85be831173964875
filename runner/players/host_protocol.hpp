// The command line and the binary messages (frames) of tourney-host, which runs an isolated
// library.
#pragma once

#include "core/entrant.hpp"
#include "loader/abi.hpp"
#include "process/launch.hpp"

namespace tourney::players {

enum class FrameKind : std::uint32_t {
  // To the host:
  begin,   // a tourney_round
  clocks,  // a tourney_clock for each seat
  choose,  // a view. The answer is `move` or `move_and_metrics`
  report,  // after `move_and_metrics`. The answer is any number of `metric`, then `done`
  // From the host:
  move,  // a tourney_move
  move_and_metrics,
  metric,   // a double, then its name
  done,     // for the task "describe", it holds the strategies
  failure,  // text, in place of any answer
};

struct FrameHeader {
  FrameKind kind;
  std::uint32_t size;  // of the payload that follows
};

inline void add_frame(std::string& out, FrameKind kind, std::string_view payload = {}) {
  out += loader::bytes_of(FrameHeader{kind, static_cast<std::uint32_t>(payload.size())});
  out += payload;
}

// `task` is "describe", "try" or "play".
process::Launch host_launch(const std::string& task, const GameSetup& setup,
                            const PlayerSpec& player, const Strings& hidden);

struct HostArguments {
  std::string task;
  GameSetup setup;
  PlayerSpec player;
};
// Reads the command line that host_launch made.
HostArguments parse_host_arguments(const Strings& words);

}  // namespace tourney::players
