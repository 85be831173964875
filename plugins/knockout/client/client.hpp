// Turns a strategy into a program that speaks the contest or the duel protocol.
#pragma once

namespace tourney::knockout {

// Plays on stdin and stdout as the named strategy of the plugin that is linked in, or as its first
// if `name` is empty. Returns the exit status.
int run_client(const char* name);

}  // namespace tourney::knockout
