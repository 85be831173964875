// The three ways a command ends early. A player's fault is never one of them: it is a Fault value.
#pragma once

#include <stdexcept>
#include <string>

namespace tourney {

// Bad usage or input: exit 2. The message names the file, line and cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Our own failure, or the game's: exit 3, as for any other exception.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Ctrl-C: exit 130.
struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

// Throws a Failure that reads "cannot ACTION: " and errno's text.
[[noreturn]] void fail_system(const std::string& action);

}  // namespace tourney
