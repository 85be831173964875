// Turns a stored pairing back into the one that a format scheduled.
#pragma once

#include <algorithm>
#include <vector>

#include "db/stored_types.hpp"

namespace tourney::db {

// `roster.index_of` gives the entrant for a version's id.
template <class Roster>
Pairing scheduled_pairing(const StoredPairing& stored, const std::vector<Values>& variants,
                          const Roster& roster) {
  const auto variant = std::ranges::find(variants, stored.settings) - variants.begin();
  return {.id = stored.id,
          .stage = stored.stage,
          .entrants = transformed(stored.versions, [&](auto id) { return roster.index_of(id); }),
          .variant = static_cast<std::size_t>(variant),
          .swapped = stored.rotations > 1,
          .cases = stored.cases};
}

}  // namespace tourney::db
