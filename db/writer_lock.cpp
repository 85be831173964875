#include "db/writer_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "core/errors.hpp"
#include "db/database_files.hpp"

namespace tourney {

WriterLock::WriterLock(const std::string& database) : path_(real_path(database) + "-lock") {
  // A writer that was just killed may take a moment to go.
  for (int attempt = 0; attempt < 50; ++attempt) {
    if (try_lock(database)) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw InputError(database +
                   " is in use: another tourney is writing to it. Wait for that to end, or name "
                   "another file with --db");
}

WriterLock::~WriterLock() {
  // If ours was removed, the file that is there now is another writer's.
  if (is_same_file(path_, status_)) ::unlink(path_.c_str());
}

bool WriterLock::try_lock(const std::string& database) {
  file_ = Descriptor(::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!file_ && errno == ENOSPC) fail_to_write(database, "the disk is full");
  if (!file_) throw InputError(fmt::format("cannot write {}: {}", database, std::strerror(errno)));
  if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) fail_system("lock " + path_);
    return false;
  }
  // The last holder may have removed the file between our opening and locking it.
  status_ = file_status(path_);
  struct stat status {};
  return ::fstat(file_.get(), &status) == 0 && status.st_nlink > 0;
}

std::optional<bool> has_writer(const std::string& database) {
  const std::string path = real_path(database) + "-lock";
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  if (!file) return errno == ENOENT ? std::optional(false) : std::nullopt;
  return ::flock(file.get(), LOCK_SH | LOCK_NB) != 0;
}

}  // namespace tourney
