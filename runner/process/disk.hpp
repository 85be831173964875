// How much room a disk has. Private to this folder.
#pragma once

#include <cstdint>
#include <string>

namespace tourney {

// Whether we may write in `folder`, but not this many bytes, or no new file.
bool lacks_space(const std::string& folder, std::uint64_t bytes);

}  // namespace tourney
