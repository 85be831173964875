#include "process/disk.hpp"

#include <sys/statvfs.h>
#include <unistd.h>

namespace tourney {

bool lacks_space(const std::string& folder, std::uint64_t bytes) {
  struct statvfs disk {};
  if (statvfs(folder.c_str(), &disk) != 0 || access(folder.c_str(), W_OK) != 0) return false;
  // Only root may use the reserve. Some file systems count no blocks, or no files.
  const std::uint64_t free_blocks = geteuid() == 0 ? disk.f_bfree : disk.f_bavail;
  return (disk.f_blocks != 0 && free_blocks * disk.f_frsize < bytes) ||
         (disk.f_files != 0 && disk.f_favail == 0);
}

}  // namespace tourney
