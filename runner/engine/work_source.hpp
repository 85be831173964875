// The interface that hands unplayed batches to an executor (the WorkerPool, or Slurm) and takes
// back the results.
#pragma once

#include <optional>
#include <string>

#include "core/play_request.hpp"
#include "core/records.hpp"
#include "schedule/work_unit.hpp"

namespace tourney::engine {

using schedule::WorkUnit;

// Narrows the request for a whole pairing to one of its units.
inline PlayRequest narrowed_to(const WorkUnit& unit, PlayRequest request) {
  request.first_case = unit.first_case;
  request.end_case = unit.end_case;
  request.only_rotation = unit.only_rotation;
  return request;
}

class WorkSource {
 public:
  virtual ~WorkSource() = default;

  // Returns nothing if all is handed out for now. Results may bring more.
  virtual std::optional<WorkUnit> next(const schedule::ChunkSize& chunk_size) = 0;
  // False once the unit's pairing has stopped. The calls below take only wanted units.
  virtual bool wants(const WorkUnit& unit) const = 0;
  virtual PlayRequest request_for(const WorkUnit& unit) const = 0;
  // "mine against jury"
  virtual std::string name_of(const WorkUnit& unit) const = 0;
  // False if an entrant's files were written after the unit was sent. Its result or error is then
  // invalid, and the unit must be played again if it is still wanted.
  virtual bool files_unchanged(const WorkUnit& unit, Clock::time_point sent) = 0;
  // If so, the speed of one pairing is a good guess for that of the next.
  virtual bool has_like_pairings() const { return false; }
  // Takes results in any order.
  virtual void accept(const WorkUnit& unit, Records records) = 0;

  // The executor calls this several times a second.
  virtual void tick() = 0;
  virtual bool finished() const = 0;
};

}  // namespace tourney::engine
