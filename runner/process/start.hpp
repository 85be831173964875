// From a Launch to a running program. Private to this folder.
#pragma once

#include "process/child.hpp"
#include "process/family.hpp"

namespace tourney {

// Both are children of this process, for the caller to reap.
struct Started {
  pid_t program = -1;
  pid_t keeper = -1;  // the first process of its sandbox, if it has one
};

// Throws as Child does, and then leaves no process.
Started start(const Launch& launch, Family& family);

}  // namespace tourney
