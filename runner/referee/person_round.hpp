// One round with a person in a seat, refereed in this process.
#pragma once

#include "core/batch.hpp"
#include "core/records.hpp"

namespace tourney {

// Plays the batch's first case unrotated. Its player at `seat` is left out.
Round play_with_person(const Batch& batch, unsigned seat);

}  // namespace tourney
