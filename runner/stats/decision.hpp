// What a sample shows under a stopping rule. The run and the sentence that ends it both ask here.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/tournament.hpp"
#include "stats/sample.hpp"

namespace tourney {

// Under the SPRT `first` is a pass and `second` a fail. Otherwise they name the better of two.
enum class Decision : std::uint8_t { open, first, second };

// The rule for each of several comparisons that share its error rates.
Stop shared_among(Stop stop, std::size_t comparisons);
// With no rule, as with betting.
Decision decide(const Sample& sample, const Stop& stop);

}  // namespace tourney
