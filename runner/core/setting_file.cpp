#include "core/setting_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "core/cache_location.hpp"
#include "core/errors.hpp"
#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace tourney::inline core {
namespace {

constexpr std::uint64_t max_setting_file_size = 256 * mib;

std::string short_hash_of(std::string_view bytes) { return hash_of(bytes).substr(0, 16); }

fs::path setting_files_folder() { return cache_location() / "settings"; }

void remove_unused_setting_files() {
  const auto oldest = fs::file_time_type::clock::now() - max_unused_age;
  std::error_code error;
  for (const fs::path& copy : fs::directory_iterator(setting_files_folder())) {
    if (last_write_time(copy, error) < oldest && !error) remove(copy, error);
  }
}

// Other runs may read the copy meanwhile, so it appears whole or not at all.
void write_setting_file(const std::string& hash, std::string_view bytes) try {
  const fs::path folder = setting_files_folder();
  create_directories(folder);
  permissions(folder, fs::perms::owner_all);
  const fs::path draft = folder / fmt::format("{}.{}", hash, getpid());
  write_file(draft, bytes);
  rename(draft, folder / hash);
  remove_unused_setting_files();
} catch (const std::runtime_error& error) {
  throw_cache_failure(error.what());
}

// Returns nothing if the copy is missing or damaged.
std::optional<std::string> cached_setting_file(const std::string& hash) {
  if (hash.find_first_not_of("0123456789abcdef") != std::string::npos) return std::nullopt;
  const fs::path copy = setting_files_folder() / hash;
  if (!is_file(copy)) return std::nullopt;
  std::string bytes = read_file(copy, max_setting_file_size);
  if (short_hash_of(bytes) != hash) return std::nullopt;
  std::error_code ignored;
  last_write_time(copy, fs::file_time_type::clock::now(), ignored);
  return bytes;
}

}  // namespace

std::string cache_setting_file(const std::string& path) {
  if (!is_file(path)) {
    throw InputError(printable_line(path) + (is_folder(path) ? " is a folder" : ": no such file"));
  }
  if (fs::file_size(path) > max_setting_file_size) {
    throw InputError(printable_line(path) + " is larger than the limit of " +
                     size_text(max_setting_file_size));
  }
  const std::string bytes = read_file(path, max_setting_file_size);
  const std::string hash = short_hash_of(bytes);
  if (!cached_setting_file(hash)) write_setting_file(hash, bytes);
  return printable_line(fs::path(path).filename().string()) + "#" + hash;
}

std::string read_setting_file(const std::string& label) {
  if (auto bytes = cached_setting_file(label.substr(label.rfind('#') + 1)))
    return std::move(*bytes);
  throw InputError(printable_line(setting_file_name(label)) +
                   " is not in the cache. To put it there, run the tournament's command again, "
                   "with the file as it was");
}

std::string setting_file_name(const std::string& label) {
  return label.substr(0, label.rfind('#'));
}

}  // namespace tourney::inline core
