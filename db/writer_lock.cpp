#include "db/writer_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <thread>

#include "core/errors.hpp"

namespace tourney {

WriterLock::WriterLock(const std::string& database) {
  std::error_code error;
  const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(database), error);
  path_ = (error ? database : real.string()) + "-lock";
  // A writer that was just killed may take a moment to go.
  for (int attempt = 0; attempt < 50; ++attempt) {
    if (try_lock(database)) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw InputError(database +
                   " is in use: another tourney is writing to it. Wait for that to end, or name "
                   "another file with --db");
}

WriterLock::~WriterLock() { ::unlink(path_.c_str()); }

bool WriterLock::try_lock(const std::string& database) {
  file_ = Descriptor(::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!file_) throw InputError(fmt::format("cannot write {}: {}", database, std::strerror(errno)));
  if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) fail_system("lock " + path_);
    return false;
  }
  // The last holder may have removed the file between our opening and locking it.
  struct stat status {};
  return ::fstat(file_.get(), &status) == 0 && status.st_nlink > 0;
}

}  // namespace tourney
