// Finds the top of a cheap function within the box, whose dimensions may have levels.
#pragma once

#include <functional>

#include "optimiser/space.hpp"

namespace tourney::optimiser {

// Minus infinity marks a point that is not allowed.
using Function = std::function<double(const Point&)>;

// Powell's method. The first sweep also scans each dimension's whole range. `width` is the size of
// the first steps, by dimension.
Point maximise(const Function& function, const Dimensions& dimensions, Point from,
               const std::vector<double>& width, int sweeps);

}  // namespace tourney::optimiser
