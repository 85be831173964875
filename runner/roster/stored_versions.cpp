#include "roster/stored_versions.hpp"

#include <fmt/format.h>

#include "compile/cache.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "db/reader.hpp"

namespace tourney::roster {

std::optional<StoredMatch> find_stored_version(const std::string& database, const std::string& game,
                                               const std::string& word) {
  if (!is_file(database)) return std::nullopt;
  const db::Reader reader(database);
  if (contains(word, '@')) {
    if (const auto found = reader.find_version(word, game)) return {{found->id, found->name}};
  }
  std::vector<db::StoredVersion> labelled = reader.versions();
  std::erase_if(labelled, [&](const auto& one) { return one.game != game || one.label != word; });
  if (labelled.empty()) return std::nullopt;
  if (labelled.size() > 1) {
    throw InputError(fmt::format("several versions have the label {}: write NAME@{}", word, word));
  }
  return {{labelled[0].id, labelled[0].name}};
}

StoredMatch require_stored_version(const std::string& database, const std::string& game,
                                   const std::string& word) {
  if (const auto found = find_stored_version(database, game, word)) return *found;
  if (!is_file(database)) {
    throw InputError(fmt::format("{} is a stored version, but there is no {}", word, database));
  }
  const db::StoredVersion version = db::Reader(database).version(word, game);
  return {version.id, version.name};
}

std::vector<db::StoredFile> files_of_version(const db::Reader& reader,
                                             const db::StoredVersion& version) {
  if (version.files_kept) return reader.files(version.id);
  throw InputError(fmt::format("the files of {} were not kept: they came to more than {}",
                               version.full_name(), size_text(max_kept_bytes)));
}

void write_stored_files(const std::vector<db::StoredFile>& files, const std::string& folder) {
  const auto make_folder = [](const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error)
      throw InputError(fmt::format("{}: cannot make the folder: {}", printable_line(path.string()),
                                   error.message()));
  };
  make_folder(folder);
  for (const db::StoredFile& file : files) {
    const fs::path path = fs::path(folder) / file.name;
    make_folder(path.parent_path());
    write_file(path, file.bytes);
    if (file.executable) fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

PendingEntrant restore_entrant(const std::string& database, std::int64_t id) {
  const db::Reader reader(database);
  const db::StoredVersion version = reader.version(id);
  const std::vector<db::StoredFile> stored = files_of_version(reader, version);
  PendingEntrant pending{sources::recipe_from_json(version.recipe)};
  Entrant& entrant = pending.entrant;
  entrant.name = version.name;
  entrant.hash = version.hash;
  entrant.is_stored = true;
  entrant.stored_number = version.number;
  entrant.source_chars = version.source_chars;
  entrant.source_bytes = version.source_bytes;

  for (const db::StoredFile& file : stored) {
    entrant.files.push_back({file.name, "", file.hash, file.bytes.size(), file.executable});
  }
  if (stored.empty() && pending.recipe.strategy_version != 0) return pending;
  pending.snapshot = compile::snapshot(entrant.files, [&](std::size_t index, const fs::path& to) {
    write_file(to, stored[index].bytes);
  });
  return pending;
}

}  // namespace tourney::roster
