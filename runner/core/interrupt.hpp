// Ctrl-C, SIGTERM and SIGHUP as a request to stop, for commands that must tidy up first.
#pragma once

namespace tourney {

// From now on those signals only note the request, and make a blocked system call return EINTR.
void catch_interrupts();
bool interrupt_requested();
void throw_if_interrupted();

}  // namespace tourney
