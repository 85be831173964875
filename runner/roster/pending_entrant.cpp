#include "roster/pending_entrant.hpp"

#include <utility>

#include "compile/cache.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "sources/command_words.hpp"
#include "sources/data_files.hpp"
#include "sources/imports.hpp"
#include "sources/languages.hpp"
#include "sources/node_package.hpp"
#include "sources/source_selection.hpp"

namespace tourney::roster {
namespace {

using sources::FileSet;

// The folder in which the entrant is built and run.
fs::path base_folder(const EntrantRequest& request) {
  fs::path base = fs::path(request.folder) / request.dir;
  const bool is_ready_library = !request.plugin.empty() && request.build.empty();
  if (!request.source.empty() || is_ready_library) {
    const fs::path named = base / (request.source.empty() ? request.plugin : request.source);
    if (!is_file(named) && (is_ready_library || !is_folder(named))) {
      throw InputError(named.lexically_normal().string() + ": no such file");
    }
    base = is_folder(named) ? named : named.parent_path();
  }
  if (!is_folder(base)) throw InputError(base.lexically_normal().string() + ": no such folder");
  return canonical(base);
}

// Adds the `files` key. A file from outside the entrant's folder also gets copies inside it: one
// under its file name, and one under the path as written.
void add_declared_files(const EntrantRequest& request, Recipe& recipe, FileSet& files) {
  const fs::path folder = request.folder;
  for (const fs::path path : request.files) {
    // With `dir`, users write paths from either folder.
    const bool in_base = !exists(folder / path) && exists(files.base() / path);
    // A path from the cache would make the version depend on where the cache is.
    fs::path from_base = (folder / path).lexically_normal();
    if (!request.is_unpacked) from_base = from_base.lexically_relative(files.base());
    const std::string name = files.add(path.is_absolute() || in_base ? path : from_base);
    const bool is_outside = name.starts_with("../") || name.starts_with("outside-");
    // A folder above the entrant's would be copied into itself.
    if (!is_outside || fs::path(name).filename() == "..") continue;
    if (request.source.empty() && request.build.empty()) continue;
    recipe.extra_copies.emplace(fs::path(name).filename(), name);
    const fs::path written = (path / "").lexically_normal().parent_path();
    if (written.is_absolute() || is_within(written, "..")) continue;
    recipe.extra_copies.emplace(written, name);
  }
}

// Returns the source's name if it is one file.
std::string add_source(const EntrantRequest& request, FileSet& files) {
  const fs::path path = fs::path(request.folder) / request.dir / request.source;
  if (is_folder(path)) {
    files.add(".");
    return "";
  }
  return request.is_submission ? files.add(path.filename())
                               : sources::add_with_imports(files, path.filename());
}

bool is_too_large_to_keep(const EntrantRequest& request,
                          const sources::Exclusions& exclusions) try {
  if (request.source.empty()) return false;
  FileSet files(base_folder(request), exclusions);
  add_source(request, files);
  std::uint64_t bytes = 0;
  for (const auto& file : files.paths()) bytes += fs::file_size(file.second);
  return bytes > max_kept_bytes;
} catch (const InputError&) {
  return true;
}

// Output left by an earlier manual build would make our build skip its work.
void drop_build_products(FileSet& files) {
  Strings products;
  for (const auto& [name, path] : files.paths()) {
    const bool binary = sources::is_elf(path) && !name.ends_with(".so");
    if (binary || name.ends_with(".class")) products.push_back(name);
  }
  for (const std::string& name : products) files.remove(name);
}

void add_custom_build(const EntrantRequest& request, Recipe& recipe, FileSet& files) {
  recipe.build = sources::add_named_files(request.build, files);
  if (!request.command.empty()) recipe.command = sources::add_named_files(request.command, files);
  recipe.library = request.plugin;
  if (request.source.empty() && request.files.empty() && !sources::is_compiler(request.build[0])) {
    files.add(".");
  }
  drop_build_products(files);
  files.remove(fs::path(request.plugin).lexically_normal());
}

// Adds a problem package's files for the entrant's language, in place of its own of the same name.
// Returns the entry to start at, which is empty if there is a driver or the folder has to show it.
std::optional<std::string> add_included_files(const EntrantRequest& request,
                                              const std::string& only_file, FileSet& files) {
  std::string language = sources::language_of(only_file);
  for (const auto& file : files.paths()) {
    if (language.empty()) language = sources::language_of(file.first);
  }
  auto folder = request.includes.find(language);
  if (folder == request.includes.end()) folder = request.includes.find("");
  if (folder == request.includes.end()) return std::nullopt;
  std::string entry =
      request.entry.empty() && sources::is_script(only_file) ? only_file : request.entry;
  for (const fs::path& path : fs::recursive_directory_iterator(folder->second)) {
    if (!is_file(path) || sources::is_clutter(path.filename())) continue;
    const std::string name = path.lexically_relative(folder->second);
    files.put(name, path);
    const bool is_driver =
        contains(Strings{"main", "__main__", "grader", "driver"}, sources::lower_stem(name)) &&
        sources::language_of(name) == language;
    if (is_driver && request.entry.empty()) entry = name;
  }
  return entry;
}

void choose_sources(const EntrantRequest& request, const std::string& only_file, FileSet& files,
                    PendingEntrant& pending) {
  Recipe& recipe = pending.recipe;
  drop_build_products(files);
  const std::optional<std::string> included_entry = add_included_files(request, only_file, files);
  pending.is_one_source = !only_file.empty() && !included_entry;
  if (pending.is_one_source) {
    sources::choose_in_file(recipe, files, only_file);
    // A pattern's `entry` key applies only to the folders that it matches.
    const bool has_entry = !request.entry.empty() && !request.is_submission;
    if (has_entry && recipe.language != "java") {
      throw InputError("`entry` is for a `source` that is a folder");
    }
    pending.java_entry = has_entry ? request.entry : recipe.sources[0];
  } else {
    pending.java_entry = included_entry.value_or(request.entry);
    pending.entry = sources::choose_in_folder(recipe, files, pending.java_entry);
    if (included_entry) pending.entry.others.clear();
  }
  const auto flags = request.flags.find(recipe.language);
  if (flags != request.flags.end()) recipe.flags = flags->second;
}

void set_player_in_place(const EntrantRequest& request, const FileSet& files, Entrant& entrant) {
  sources::check_script(request.command, files.base());
  entrant.plays_in_place = true;
  entrant.player.dir = files.base();
  entrant.player.command = request.command;
  entrant.player.command[0] = sources::require_program(request.command[0], files.base());
  entrant.player.readable = files.roots_without_rivals();
  const Strings& words = request.command;
  const bool is_inline = contains(words, "-c") || contains(words, "-e");
  if (entrant.files.empty() && words.size() > 1 && !is_inline) {
    log_warning(
        "{} names no file of its own, so a change to it will not make a new version; list them in "
        "`files`",
        in_quotes(shell_join(words)));
  }
}

std::uint64_t count_characters(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(3);
  std::uint64_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_continuation = (text[at] & 0xC0) == 0x80 && at > 0 && (text[at - 1] & 0x80) != 0;
    if (!is_continuation && !text.substr(at).starts_with("\r\n")) ++count;
  }
  return count;
}

// Sets source_chars and source_bytes, by which code golf is scored.
void measure_source(Entrant& entrant) {
  for (const EntrantFile& file : entrant.files) {
    const std::string extension = fs::path(file.name).extension();
    const bool is_source =
        !sources::language_of(file.name).empty() || extension == ".h" || extension == ".hpp";
    // If the only file is text, it is a script in some other language.
    const bool is_script = entrant.files.size() == 1 &&
                           read_file_start(file.path, 4096).find('\0') == std::string::npos;
    if ((!is_source && !is_script) || file.size > max_kept_bytes) continue;
    entrant.source_bytes = entrant.source_bytes.value_or(0) + file.size;
    entrant.source_chars =
        entrant.source_chars.value_or(0) + count_characters(read_file(file.path));
  }
}

}  // namespace

PendingEntrant collect_entrant(const EntrantRequest& request, const Strings& own_files,
                               const Strings& rivals) {
  if (request.build.empty() && sources::language_of(request.plugin).starts_with('c')) {
    EntrantRequest as_source = request;
    as_source.source = std::exchange(as_source.plugin, "");
    PendingEntrant pending = collect_entrant(as_source, own_files, rivals);
    pending.recipe.library = sources::library_file_name;
    return pending;
  }
  PendingEntrant pending;
  Recipe& recipe = pending.recipe;
  Entrant& entrant = pending.entrant;
  recipe.strategy = request.strategy;
  recipe.limits = request.limits;
  recipe.env = request.env;
  recipe.ponder = request.ponder;
  if (request.plugin.empty() && request.source.empty() && request.command.empty()) return pending;

  sources::Exclusions exclusions{request.ignore, own_files, request.is_submission, rivals};
  if (!request.source.empty() || !request.build.empty()) {
    exclusions.patterns.insert(exclusions.patterns.end(),
                               {"target", "CMakeFiles", "CMakeCache.txt"});
  }
  // Only an entrant's own command could use a Python environment. Otherwise we drop it, if that is
  // needed to keep the version small enough to store.
  exclusions.python_environments =
      request.command.empty() && request.build.empty() && is_too_large_to_keep(request, exclusions);
  FileSet files(base_folder(request), exclusions);
  const std::string only_file = request.source.empty() ? "" : add_source(request, files);
  if (!request.build.empty()) {
    add_custom_build(request, recipe, files);
  } else if (!request.command.empty()) {
    recipe.command = sources::add_named_files(request.command, files, request.source.empty());
  } else if (!request.source.empty()) {
    choose_sources(request, only_file, files, pending);
  } else {
    // A fixed name, so that renaming a library does not make a new version.
    recipe.library = "strategy.so";
    files.rename(files.add(fs::path(request.plugin).filename()), recipe.library);
  }
  add_declared_files(request, recipe, files);
  const bool in_place = request.source.empty() && request.build.empty() && !request.command.empty();
  if (!in_place) sources::add_named_databases(files);
  const std::string package = request.is_submission ? "" : sources::outside_module_package(files);
  recipe.es_modules = !package.empty();
  if (!in_place || request.sandbox.value_or(false)) {
    pending.missing_files =
        sources::missing_data_files(files, fs::path(request.folder) / request.dir);
  }
  pending.is_submission = request.is_submission;

  pending.roots = files.roots();
  sources::HashedFiles hashed = files.hash_files();
  recipe.dir = hashed.dir;
  entrant.files = std::move(hashed.files);
  if (!recipe.language.empty() && recipe.library.empty()) {
    recipe.working_dir = sources::working_folder(recipe, entrant.files);
    sources::choose_python_module(recipe, files);
  }
  std::uint64_t bytes = 0;
  for (const EntrantFile& file : entrant.files) bytes += file.size;
  entrant.files_kept = bytes <= max_kept_bytes;
  if (request.is_submission && !entrant.files_kept) {
    throw InputError("it is larger than the limit of " + size_text(max_kept_bytes));
  }
  if (in_place) {
    set_player_in_place(request, files, entrant);
    if (recipe.es_modules) entrant.player.readable.push_back(package);
  } else {
    pending.snapshot = compile::snapshot(entrant.files, [&](std::size_t index, const fs::path& to) {
      fs::copy_file(entrant.files[index].path, to);
    });
  }
  measure_source(entrant);
  return pending;
}

}  // namespace tourney::roster
