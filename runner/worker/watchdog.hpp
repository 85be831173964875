// Ends a worker in which the game hangs, or a library seems to break a limit. That blames nobody:
// the batch is played again with the seats apart, where limits are measured exactly.
#pragma once

#include "core/pulse.hpp"

namespace tourney {

// Starts a thread that samples `pulse` every 4 ms for the rest of the process's life.
void start_watchdog(const Pulse& pulse);
// Whether this process has ever been larger than a library's memory limit.
bool was_too_large(const Pulse& pulse);

}  // namespace tourney
