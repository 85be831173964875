#include "engine/file_watch.hpp"

#include <sys/stat.h>

#include "core/errors.hpp"
#include "core/hash.hpp"

namespace tourney {
namespace {

// A program that keeps rewriting its own file with the same bytes would be replayed for ever.
constexpr unsigned most_touches = 20;

bool still_holds(const EntrantFile& file) {
  try {
    return hash_of_file(file.path) == file.hash;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

FileWatch::Stamp FileWatch::stamp_of(const std::string& path) {
  struct stat status {};
  stat(path.c_str(), &status);
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

FileWatch::FileWatch(const Entrant& entrant) : entrant_(entrant) {
  if (!entrant.plays_in_place) return;
  for (const EntrantFile& file : entrant.files) {
    stamps_.push_back(stamp_of(file.path));
    // Other entrants may have been built since it was hashed.
    if (entrant.files_kept && !still_holds(file)) changed_path_ = file.path;
  }
}

FileWatch::State FileWatch::since(Clock::time_point time) {
  for (std::size_t index = 0; index < stamps_.size() && changed_path_.empty(); ++index) {
    const EntrantFile& file = entrant_.files[index];
    const Stamp stamp = stamp_of(file.path);
    if (stamp == stamps_[index]) continue;
    stamps_[index] = stamp;
    if (!still_holds(file)) changed_path_ = file.path;
    if (++touches_ <= most_touches) touched_ = Clock::now();
  }
  if (!changed_path_.empty()) return State::changed;
  return touched_ > time ? State::touched : State::same;
}

}  // namespace tourney
