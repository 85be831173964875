// Chooses a generation's trials: how many, how long, and at which points.
#pragma once

#include "optimiser/fault_regions.hpp"
#include "optimiser/model.hpp"

namespace tourney::optimiser {

struct GenerationSize {
  std::size_t trials = 0;
  std::uint64_t cases = 0;  // of each trial
};

// A budget makes about 20 generations, of which the first are short.
GenerationSize generation_size(const Problem& problem, std::uint64_t spent, std::uint64_t left);

// Trials near and far from the start, for when nothing is known.
std::vector<Trial> first_trials(const Problem& problem, GenerationSize size, const Point& start,
                                Random& random);

struct Knowledge {
  const Model& model;
  const FaultRegions& faults;
  const Point& best;
  double reach;                          // how far a trial may be from `best`, in each dimension
  const std::vector<Point>& contenders;  // points that may well be the best
};

// The trials that should tell most about which contender is best.
std::vector<Trial> informative_trials(const Problem& problem, GenerationSize size,
                                      const Knowledge& known, Random& random);

// Moves about a third of the trials to anywhere in the ranges.
void spread_some(const Problem& problem, std::vector<Trial>& trials, Random& random);

}  // namespace tourney::optimiser
