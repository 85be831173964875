// The optimiser on made-up landscapes.
#include <gtest/gtest.h>

#include "tests/unit/optimiser/simulated_task.hpp"

namespace tourney::optimiser {
namespace {

TEST(Optimiser, GainsMostOfTheMissingEloInEveryMode) {
  for (const Mode mode : {Mode::self_play, Mode::opponents, Mode::solo}) {
    SimulatedTask task{make_landscape("quadratic", 2, 1), mode};
    EXPECT_LT(task.tune(mode == Mode::solo ? 100 : 10'000), 3);
  }
}

}  // namespace
}  // namespace tourney::optimiser
