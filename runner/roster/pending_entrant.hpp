// The first step in making an entrant: finds and hashes its files. None of its code runs yet.
#pragma once

#include <cstdint>
#include <string>

#include "config/entrant_request.hpp"
#include "core/entrant.hpp"
#include "sources/entry_point.hpp"
#include "sources/recipe.hpp"

namespace tourney::roster {
using config::EntrantRequest;
using sources::Recipe;

// A larger version still gets a hash, but the database does not store its files.
inline constexpr std::uint64_t max_kept_bytes = 64 * mib;

struct PendingEntrant {
  Recipe recipe;
  Entrant entrant;  // filled in step by step; only a stored version has its hash from the start
  std::string snapshot;  // the cached folder of its files; "" if it plays in place or has none
  Strings roots;         // the absolute paths of the files and folders that the request names
  bool is_submission = false;
  bool is_one_source = false;
  bool is_quiet = false;  // its build is not announced
  sources::EntryChoice entry;
  std::string java_entry;  // the file or class to start, if known
  Strings missing_files;   // files that its sources name, but that are not among its files
};

// `own_files` (the config and the database) and `rivals` are left out of the entrant's folders.
PendingEntrant collect_entrant(const EntrantRequest& request, const Strings& own_files,
                               const Strings& rivals = {});

}  // namespace tourney::roster
