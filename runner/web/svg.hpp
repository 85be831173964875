// One frame of a round, as a file.
#pragma once

#include <cstddef>
#include <string>

#include "core/retelling.hpp"

namespace tourney {

// The picture after `step`, where 0 is the start. Throws InputError if the game draws none, or the
// round has no such step.
std::string svg_frame(const Retelling& retelling, std::size_t step);

}  // namespace tourney
