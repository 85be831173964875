// What a tree of live processes uses. Private to this folder.
#pragma once

#include "process/child.hpp"

namespace tourney {

// Of one process's threads. Zero once it has been reaped.
Duration process_cpu(pid_t pid);

// Of `root` and all below it, now. A process that ends meanwhile may be missed, but none is counted
// twice.
TreeSample measure_tree(pid_t root);

std::uint64_t own_resident_kib();

}  // namespace tourney
