// The neighbours that a source file pulls in, which are as much the entrant as it is.
#pragma once

#include <string>
#include <vector>

#include "roster/file_set.hpp"

namespace tourney {

// The files and folders beside `path` that its #include "...", import, require or mod lines name,
// relative to its folder. It reads lines, not the language, so `files` covers what it misses.
std::vector<std::string> local_imports(const std::string& path);

// FileSet::add, with the file's local imports and theirs.
std::string add_with_imports(FileSet& files, const std::string& path);

}  // namespace tourney
