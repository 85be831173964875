#include "db/writer_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "core/errors.hpp"
#include "db/database_files.hpp"

namespace tourney::db {
namespace {

template <class Try>
void wait_for_lock(const std::string& database, const Try& try_once) {
  // A writer that was just killed may take a moment to exit.
  for (int attempt = 0; attempt < 50; ++attempt) {
    if (try_once()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw InputError(database +
                   " is in use: another tourney is writing to it. Wait for that to end, or name "
                   "another file with --db");
}

// SQLite locks other bytes of the file. Returns false if another writer has the lock.
bool set_first_byte_lock(int descriptor, short type) {
  struct flock range = first_byte_lock(type);
  return ::fcntl(descriptor, F_OFD_SETLK, &range) == 0 || errno != EAGAIN;
}

}  // namespace

struct flock first_byte_lock(short type) {
  struct flock range {};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_len = 1;
  return range;
}

WriterLock::WriterLock(const std::string& database) : path_(lock_file_of(database)) {
  wait_for_lock(database, [&] { return try_lock(database); });
}

void WriterLock::lock_database_file(const std::string& database) {
  database_ = ::open(database.c_str(), O_RDWR | O_CLOEXEC);
  if (database_ < 0) throw_errno("open " + database);
  wait_for_lock(database, [&] { return set_first_byte_lock(database_, F_WRLCK); });
}

WriterLock::~WriterLock() {
  if (database_ >= 0) set_first_byte_lock(database_, F_UNLCK);
  // If our lock file was removed, the file that is there now is another writer's.
  if (is_same_file(path_, status_)) ::unlink(path_.c_str());
}

bool WriterLock::try_lock(const std::string& database) {
  file_ = Descriptor(::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!file_ && errno == ENOSPC) fail_to_write(database, "the disk is full");
  if (!file_) throw InputError(fmt::format("cannot write {}: {}", database, std::strerror(errno)));
  if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw_errno("lock " + path_);
    return false;
  }
  // The last holder may have removed the file between our opening and locking it.
  status_ = file_status(path_);
  struct stat status {};
  return ::fstat(file_.get(), &status) == 0 && status.st_nlink > 0;
}

std::optional<bool> has_writer(const std::string& database) {
  const std::string path = lock_file_of(database);
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  if (!file) return errno == ENOENT ? std::optional(false) : std::nullopt;
  return ::flock(file.get(), LOCK_SH | LOCK_NB) != 0;
}

}  // namespace tourney::db
