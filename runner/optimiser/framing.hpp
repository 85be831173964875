// Moves the model's frame to where the trials now are.
#pragma once

#include "optimiser/model.hpp"

namespace tourney::optimiser {

Frame first_frame(const Dimensions& dimensions);

// The points of the last few generations. Of scores only the better half count, so that the frame
// closes in where noise is small.
std::vector<Point> recent_points(const Problem& problem, const std::vector<Block>& blocks);

Frame next_frame(const Problem& problem, const Model& model, const Point& centre,
                 const std::vector<Point>& recent);

}  // namespace tourney::optimiser
