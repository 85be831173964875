#include "db/database_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "core/files.hpp"
#include "core/limits.hpp"

namespace tourney::db {
namespace {

std::string database_folder(const std::string& database) {
  return fs::path(real_path(database)).parent_path();
}

}  // namespace

std::string real_path(const std::string& database) {
  constexpr int max_links = 40;  // as in Linux
  std::error_code error;
  auto path = fs::absolute(database);
  // weakly_canonical does not follow a link to a file that does not exist yet.
  for (int links = 0; links < max_links; ++links) {
    const auto target = fs::read_symlink(path, error);
    if (error) break;
    path = path.parent_path() / target;
  }
  const auto real = fs::weakly_canonical(path, error);
  return error ? fs::absolute(database) : real;
}

std::string lock_file_of(const std::string& database) { return real_path(database) + "-lock"; }

PublisherFiles::PublisherFiles(const std::string& database)
    : secret(real_path(database) + ".secret"),
      links(real_path(database) + ".links.csv"),
      round_ids(real_path(database) + ".rounds.csv") {}

bool belongs_to_database(const std::string& path, const std::string& database) {
  if (path.empty()) return false;
  const std::string file = real_path(database);
  const std::array owned{file,
                         file + "-wal",
                         file + "-shm",
                         file + "-journal",
                         lock_file_of(database),
                         PublisherFiles(database).secret};
  return std::ranges::any_of(owned, [real = real_path(path)](const std::string& own) {
    return real == own || is_same_file(real, file_status(own));
  });
}

bool can_write_database(const std::string& database) {
  return ::access(database.c_str(), W_OK) == 0 &&
         ::access(database_folder(database).c_str(), W_OK) == 0;
}

bool is_database_disk_full(const std::string& database) {
  return is_disk_full(database_folder(database), 64 * kib);  // the -shm file and a page or two
}

void fail_to_write(const std::string& database, const std::string& cause) {
  throw Failure(fmt::format(
      "cannot write {}: {}. What was committed is intact: make room, then repeat the command",
      database, cause));
}

bool is_same_file(const std::string& path, const std::optional<FileStatus>& status) {
  const auto now = file_status(path);
  return now && status && now->id == status->id;
}

}  // namespace tourney::db
