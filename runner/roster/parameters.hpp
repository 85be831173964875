// An entrant's parameters inside its commands and environment: `--depth {depth}`.
#pragma once

#include <vector>

#include "roster/request.hpp"

namespace tourney {

// One request for each variant, with its values filled in; or `request` alone if it uses none.
// This comes before files are looked for, since a value may name one.
std::vector<EntrantRequest> with_parameters_filled(const EntrantRequest& request);

}  // namespace tourney
