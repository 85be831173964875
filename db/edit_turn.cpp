#include "db/edit_turn.hpp"

#include <fcntl.h>

#include <thread>

#include "core/interrupt.hpp"
#include "db/database_files.hpp"
#include "db/writer_lock.hpp"

namespace tourney::db {

EditTurn::EditTurn(const std::string& database)
    : file_(::open(lock_file_of(database).c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW)) {}

void EditTurn::take() {
  struct flock range = first_byte_lock(F_WRLCK);
  ::fcntl(file_.get(), F_OFD_SETLKW, &range);
}

void EditTurn::wait_until_free() const {
  while (!interrupt_requested()) {
    struct flock range = first_byte_lock(F_WRLCK);
    if (::fcntl(file_.get(), F_OFD_GETLK, &range) != 0 || range.l_type == F_UNLCK) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace tourney::db
