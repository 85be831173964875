// Where two rounds on one seed part.
#pragma once

#include <optional>

#include "core/retelling.hpp"
#include "report/comparison.hpp"

namespace tourney {

// Nothing if they go alike to the end.
std::optional<Parting> parting_of(const Retelling& first, const Retelling& second);
// Fills in each difference's parting. `game` must be safe to load.
void find_partings(const Reader& reader, const GameSpec& game, Comparison& comparison);

}  // namespace tourney
