// A pseudo-terminal for programs that never flush.
#pragma once

#include "core/descriptor.hpp"

namespace tourney {

// Line by line, without echo, signals or changes to the output. Both ends close on exec.
struct Terminal {
  Terminal();
  Descriptor ours;
  Descriptor theirs;
};

}  // namespace tourney
