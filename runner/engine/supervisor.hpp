// Plays work on this machine, in worker processes.
#pragma once

#include "engine/work.hpp"

namespace tourney {

// Returns when the work is finished. A worker that dies is replaced, and its batch is played again.
// Throws Interrupted on Ctrl-C, and Failure if the game itself keeps failing.
void supervise(Work& work, unsigned jobs);

}  // namespace tourney
