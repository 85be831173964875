// Folders that never change once they are made, under $XDG_CACHE_HOME/tourney.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/entrant.hpp"

namespace tourney {

using FillFolder = std::function<void(const std::filesystem::path&)>;

// The folder for `key`. Unless it is there already, `fill` makes its contents, while other threads
// and runs that want it wait. It stays at least until this process ends.
std::filesystem::path cached_folder(const std::string& key, const FillFolder& fill);

// Puts one file's bytes at a path.
using WriteFile = std::function<void(const EntrantFile&, const std::filesystem::path&)>;
void copy_from_path(const EntrantFile& file, const std::filesystem::path& to);

// A folder that holds `files` under their names, checked against their hashes. Points each file's
// path at its copy.
std::filesystem::path snapshot(std::vector<EntrantFile>& files, const WriteFile& write);

}  // namespace tourney
