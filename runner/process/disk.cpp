#include "process/disk.hpp"

#include <sys/statvfs.h>
#include <unistd.h>

#include "core/errors.hpp"
#include "core/limits.hpp"

namespace tourney {

void require_free_space(const std::string& folder) {
  struct statvfs disk {};
  if (statvfs(folder.c_str(), &disk) != 0 || access(folder.c_str(), W_OK) != 0) return;
  // Only root may use the reserve. Some file systems count no blocks, or no files.
  const std::uint64_t free_blocks = geteuid() == 0 ? disk.f_bfree : disk.f_bavail;
  if ((disk.f_blocks != 0 && free_blocks * disk.f_frsize < 16 * kib) ||
      (disk.f_files != 0 && disk.f_favail == 0)) {
    throw Failure("a player failed while the disk that holds " + folder +
                  " is full. Nobody is blamed: free some space, and run the same command again");
  }
}

}  // namespace tourney
