// The trials' results, and how to read a share as a strength.
#pragma once

#include <span>

#include "optimiser/space.hpp"

namespace tourney::optimiser {

struct Result {
  Trial trial;
  double value = 0;
  double known_variance = 0;  // from leaving out cases that the others of its block include
};

// The results of a generation. Except in self-play, they share their cases.
using Block = std::vector<Result>;

struct Estimate {
  double mean = 0;
  double error = 0;
};

inline double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

// The variance of one game's result, as a logit.
inline double logit_variance(double logit) {
  return 2 + 2 * std::cosh(std::clamp(logit, -25.0, 25.0));
}

// A result as a strength with normal noise.
struct Reading {
  double strength = 0;
  double luck = 0;  // its variance, in units of the level of luck
};

// One step of logistic regression. It begins at the expected logit, or at the nearest one that the
// result allows, because a step from far away overshoots.
Reading read_share(const Result& result, double expected);

// The logit of a point of strength 0, at which the block's total share is as expected.
double share_offset(const Block& block, std::span<const double> expected);

}  // namespace tourney::optimiser
