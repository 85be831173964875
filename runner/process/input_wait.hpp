// Whether a sleeping thread waits for its program's input. Private to this folder.
#pragma once

#include "process/child.hpp"

namespace tourney {

// What a descriptor leads to, by whichever number or path it was opened.
struct FileId {
  dev_t device = 0;
  ino_t inode = 0;
  bool operator==(const FileId&) const = default;
};
FileId file_id(int descriptor);

// From the system call in which the thread is blocked. Nothing if it has woken meanwhile.
std::optional<InputWait> input_wait_of(pid_t pid, pid_t thread, FileId input);

}  // namespace tourney
