#include "compile/build_folder.hpp"

#include <fmt/format.h>

#include <set>

#include "compile/build_step.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "sources/languages.hpp"

namespace tourney::compile {
namespace {

// A copy never replaces one of the entrant's own files.
void make_extra_copies(const Recipe& recipe, const Entrant& entrant, const fs::path& into) {
  std::set<fs::path> targets{""};
  if (!recipe.sources.empty()) {
    targets.insert(recipe.working_dir);
    targets.insert(fs::path(recipe.sources[0]).parent_path());
  }
  const fs::path dir = into / recipe.dir;
  for (const fs::path& target : targets) {
    for (const auto& [name, from] : recipe.extra_copies) {
      const fs::path original = (dir / from).lexically_normal();
      for (const EntrantFile& file : entrant.files) {
        if (!is_within(into / file.name, original)) continue;
        fs::path copy = dir / target / name;
        if (into / file.name != original) copy /= (into / file.name).lexically_relative(original);
        if (!is_within(copy.lexically_normal(), into)) throw InputError("its recipe is damaged");
        std::error_code error;
        create_directories(copy.parent_path(), error);
        if (error == std::errc::not_a_directory || error == std::errc::file_exists) continue;
        if (!exists(copy)) fs::copy_file(file.path, copy);
      }
    }
  }
}

}  // namespace

void fill_build_folder(const Recipe& recipe, const Entrant& entrant, const fs::path& folder) {
  for (const EntrantFile& file : entrant.files) {
    const fs::path copy = folder / file.name;
    create_directories(copy.parent_path());
    fs::copy_file(file.path, copy);
    // Unlike other compilers, javac rejects a byte order mark.
    if (sources::language_of(file.name) == "java" && read_file_start(copy, 3) == byte_order_mark) {
      write_file(copy, read_file(copy).substr(3));
    }
  }
  create_directories(folder / recipe.dir);
  make_extra_copies(recipe, entrant, folder);
  // Node searches parent folders for a package.json, and must not find one above the cache.
  if ((recipe.es_modules || recipe.language == "javascript") && !exists(folder / "package.json")) {
    write_file(folder / "package.json", recipe.es_modules ? R"({"type": "module"})" : "{}");
  }
  // The command may name the output of an earlier build. Make that look out of date to `make`.
  for (const std::string& word : recipe.command) {
    const fs::path named = (folder / recipe.dir / word).lexically_normal();
    if (is_within(named, folder) && is_file(named)) {
      last_write_time(named, last_write_time(named) - std::chrono::hours(1));
    }
  }
}

void check_build_folder(const Entrant& entrant, const fs::path& folder) {
  constexpr std::uint64_t max_bytes = 1024 * mib;
  constexpr std::uint64_t max_files = 100'000;
  constexpr int max_depth = 100;
  constexpr std::size_t max_path_bytes = 3000;
  std::uint64_t bytes_left = max_bytes;
  for (const EntrantFile& file : entrant.files) bytes_left += 4 * file.size;
  std::uint64_t files = 0;
  permissions(folder, fs::perms::owner_all, fs::perm_options::add);
  for (auto at = fs::recursive_directory_iterator(folder); at != end(at); ++at) {
    if (at.depth() > max_depth || at->path().native().size() > max_path_bytes) {
      throw BuildError("it built folders that are nested too deeply");
    }
    const fs::file_status status = at->symlink_status();
    if (is_directory(status)) permissions(*at, fs::perms::owner_all, fs::perm_options::add);
    if (is_regular_file(status)) permissions(*at, fs::perms::owner_read, fs::perm_options::add);
    if (!entrant.player.sandbox) continue;
    const std::uint64_t size = is_regular_file(status) ? at->file_size() : 0;
    if (size > bytes_left || ++files > max_files) {
      throw BuildError(fmt::format("it built more than the limit of {} or {}", size_text(max_bytes),
                                   plural(max_files, "file")));
    }
    bytes_left -= size;
  }
}

}  // namespace tourney::compile
