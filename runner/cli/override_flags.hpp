// Declares the flags that fill setup::Overrides, for the commands that play rounds.
#pragma once

#include "cli/command.hpp"
#include "core/records.hpp"
#include "setup/setup.hpp"

namespace tourney::cli {

// --seed, --set and --seats.
inline void declare_game_flags(Arguments& arguments, setup::Overrides& into) {
  arguments.text(
      {"--seed", "A whole number, or \"secret\" for a key that no player can guess", "S"},
      into.seed);
  arguments.list({"--set", "A setting of the game", "KEY=VALUE"}, into.settings);
  arguments.text({"--seats", "How many play in a round; 2,3,4 mixes the sizes", "N"}, into.seats);
}

// The limits, --sandbox and --isolate.
inline void declare_limit_flags(Arguments& arguments, setup::Overrides& into) {
  arguments.text({"--startup-time", "CPU time allowed for starting, such as 5s", "TIME"},
                 into.limits["startup_time"]);
  arguments.text({"--move-time", "CPU time for one move, such as 100ms", "TIME"},
                 into.limits["move_time"]);
  arguments.text({"--round-time", "CPU time for one round", "TIME"}, into.limits["round_time"]);
  arguments.text({"--batch-time", "CPU time for all the rounds of one process", "TIME"},
                 into.limits["batch_time"]);
  arguments.text(
      {"--clock", "Seconds for a round and for each move, such as 10+0.1 or 40/60", "TC"},
      into.limits["time_control"]);
  arguments.text({"--clock-margin", "How far a player may go past its clock, such as 50ms", "TIME"},
                 into.limits["time_margin"]);
  arguments.text({"--memory", "Resident memory, such as 512MiB", "SIZE"}, into.limits["memory"]);
  arguments.text({"--measure", "What the time limits count: cpu (the default) or wall", "WHAT"},
                 into.limits["measure"]);
  arguments.flag({"--sandbox", "Confine the players and their builds"}, into.sandbox);
  arguments.flag({"--isolate", "Give each library a process of its own"}, into.isolate);
}

// --protocol and --param, for commands that take entrants as arguments.
inline void declare_entrant_flags(Arguments& arguments, setup::Overrides& into) {
  arguments.list(
      {"--protocol", "The protocol that programs speak; WHO is a name or a position", "[WHO:]NAME"},
      into.protocols);
  arguments.list(
      {"--param", "An entrant's parameter; WHO is a name or a position from 1", "[WHO:]KEY=VALUE"},
      into.params);
}

}  // namespace tourney::cli
