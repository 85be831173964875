// The state of a search: the optimiser, and its trials in the database. It plays nothing itself.
#pragma once

#include <cstdint>
#include <vector>

#include "db/store.hpp"
#include "db/tuning_tables.hpp"
#include "optimiser/optimiser.hpp"
#include "tuning/search_space.hpp"

namespace tourney::tuning {

class Search {
 public:
  // Resumes from the tournament's stored trials. `state` is what the database has, or a new one.
  Search(db::Store& store, std::int64_t tournament, const SearchSpace& space,
         optimiser::Problem problem, db::StoredTuning& state);

  // The generation in play. Some trials may have their results from an earlier run.
  std::vector<db::StoredTrial>& trials() { return trials_; }
  // The cases of the generations before it, and of its own.
  std::uint64_t earlier_cases() const { return earlier_cases_; }
  std::uint64_t planned_cases() const;

  // Stores the next generation. Returns false if `cases_left` is too small for one.
  bool begin_generation(std::uint64_t cases_left);
  void save(const db::StoredTrial& trial);
  // Learns from the trials that have a result, drops the others, and stores the new estimate.
  void end_generation();
  // Brings the parameters' effects up to date, and stores the state.
  void save_state();

 private:
  void observe_trials();

  db::Store& store_;
  std::int64_t tournament_;
  const SearchSpace& space_;
  optimiser::Optimiser optimiser_;
  db::StoredTuning& state_;
  std::vector<db::StoredTrial> trials_;
  std::uint64_t last_number_ = 0;
  std::uint64_t earlier_cases_ = 0;
  Clock::time_point effects_due_;
};

}  // namespace tourney::tuning
