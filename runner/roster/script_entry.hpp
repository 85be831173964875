// Where a folder of scripts, or of several languages, starts: by what its files do and import.
#pragma once

#include <string>
#include <vector>

#include "roster/entry_point.hpp"
#include "roster/file_set.hpp"

namespace tourney {

// Throws InputError, listing the candidates, if none is evident.
EntryChoice script_entry(const std::vector<std::string>& candidates, const FileSet& files);

}  // namespace tourney
