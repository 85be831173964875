// Which cores workers run on. An exchange over a pipe is several times faster on one core.
#pragma once

#include <vector>

#include "core/descriptor.hpp"

namespace tourney {

unsigned allowed_core_count();

// Pins the calling process, and so its later children, to the least busy `count` allowed cores.
// While it lives, other workers (of any run on this machine) prefer other cores. When destroyed, it
// unpins.
class CoreClaim {
 public:
  explicit CoreClaim(unsigned count);
  CoreClaim(const CoreClaim&) = delete;
  CoreClaim& operator=(const CoreClaim&) = delete;
  ~CoreClaim();

 private:
  std::vector<int> allowed_;
  std::vector<Descriptor> claims_;
};

}  // namespace tourney
