// Whole files, temporary folders, and where our own files are.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

namespace tourney {

// Both throw InputError, naming the file and the cause.
std::string read_file(const std::string& path,
                      std::uint64_t limit = std::numeric_limits<std::uint64_t>::max());
void write_file(const std::string& path, std::string_view bytes);

// Removed, with all in it, on destruction.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();
  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// The running program.
std::string own_path();
// lib/tourney, in the build tree or an installation: helper programs, and games/.
const std::string& home_folder();
// home_folder()/tourney-NAME
std::string helper_path(std::string_view name);
std::string bundled_game_path(std::string_view name);

}  // namespace tourney
