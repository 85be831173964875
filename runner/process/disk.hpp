// Telling a full disk from a program's own failure. Private to this folder.
#pragma once

#include <string>

namespace tourney {

// Throws Failure if the file system of `folder` can be written to, but has no room left.
void require_free_space(const std::string& folder);

}  // namespace tourney
