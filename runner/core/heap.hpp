// How the programs that pass rounds in bulk use the heap.
#pragma once

#include <malloc.h>

namespace tourney {

// Buffers of a few hundred KiB come and go all the time. By default each would be given back to the
// kernel, and cost its page faults again.
inline void keep_freed_buffers() {
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

}  // namespace tourney
