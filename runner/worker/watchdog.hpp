// Ends a worker in which the game hangs, or a library seems to break a limit. That blames nobody:
// the batch is played again with the seats apart, where limits are measured exactly.
#pragma once

#include "core/pulse.hpp"
#include "process/child.hpp"

namespace tourney {

// Kills the worker's players, then ends it as `exit` says. Safe in a signal handler. Plugins'
// destructors are not run: they may crash or hang, and nothing depends on them.
[[noreturn]] void end_worker(const Exit& exit);
// Whether another thread has begun that. Players then die through no fault of theirs.
bool worker_is_ending();

// Starts a thread that samples `pulse` every 4 ms for the rest of the process's life.
void start_watchdog(const Pulse& pulse);
// Whether this process has ever been larger than a library's memory limit.
bool was_too_large(const Pulse& pulse);

}  // namespace tourney
