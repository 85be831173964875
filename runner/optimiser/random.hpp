// Random numbers that do not depend on the standard library's distributions.
#pragma once

#include <tourney/random.h>

#include <cmath>
#include <cstdint>
#include <numbers>

namespace tourney::optimiser {

// Draw at most once in an expression: compilers evaluate operands and arguments in different
// orders.
class Random {
 public:
  // Each stream of a seed gives other numbers.
  Random(std::uint64_t seed, std::uint64_t stream)
      : state_(tourney_seat_seed(tourney_random_next(&seed), stream)) {}

  // Above 0 and below 1.
  double uniform() {
    return (static_cast<double>(tourney_random_next(&state_) >> 12U) + 0.5) * 0x1p-52;
  }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  double log_uniform(double low, double high) { return low * std::pow(high / low, uniform()); }
  double sign() { return uniform() < 0.5 ? -1 : 1; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }
  std::size_t below(std::size_t bound) {
    return tourney_random_below(&state_, static_cast<std::uint32_t>(bound));
  }

 private:
  std::uint64_t state_;
};

}  // namespace tourney::optimiser
