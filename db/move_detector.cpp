#include "db/move_detector.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

namespace tourney {

MoveDetector::MoveDetector(const std::string& database)
    : name_(database),
      path_(real_path(database)),
      log_(::open((path_ + "-wal").c_str(), O_RDONLY | O_CLOEXEC)) {
  for (const char* suffix : {"", "-wal", "-shm", "-lock"}) {
    files_[suffix] = file_status(path_ + suffix);
  }
}

bool MoveDetector::is_in_place(const std::string& suffix) const {
  return is_same_file(path_ + suffix, files_.at(suffix));
}

bool MoveDetector::database_moved() const { return !is_in_place(""); }

std::string MoveDetector::change() const {
  for (const auto& [suffix, status] : files_) {
    if (is_in_place(suffix)) continue;
    return fmt::format("{} was {}", suffix.empty() ? name_ : path_ + suffix,
                       file_status(path_ + suffix) ? "replaced" : "moved or deleted");
  }
  return {};
}

std::string MoveDetector::save_log() const {
  std::string copy = path_ + (database_moved() ? "-saved-wal" : "-wal");
  if (!is_same_file(copy, files_.at("-wal"))) {
    // If the whole folder has moved, the log went with it and the copy fails.
    std::error_code error;
    std::filesystem::copy_file(fmt::format("/proc/self/fd/{}", log_.get()), copy,
                               std::filesystem::copy_options::overwrite_existing, error);
    if (error) return path_ + "-wal";
  }
  return copy;
}

void MoveDetector::remove_log() const {
  for (const char* suffix : {"-wal", "-shm"}) {
    if (is_in_place(suffix)) ::unlink((path_ + suffix).c_str());
  }
}

}  // namespace tourney
