// Batches that want playing, as whoever plays them sees them.
#pragma once

#include <optional>
#include <string>

#include "core/batch.hpp"
#include "core/records.hpp"
#include "schedule/agenda.hpp"

namespace tourney {

class Work {
 public:
  virtual ~Work() = default;

  // Nothing if all is handed out for now; results may bring more.
  virtual std::optional<Assignment> next(const Portion& portion) = 0;
  // False once a stopping rule or a new stage has made it pointless. The calls below take only
  // assignments that are wanted.
  virtual bool wants(const Assignment& assignment) const = 0;
  virtual Batch batch_of(const Assignment& assignment) const = 0;
  // "mine against jury"
  virtual std::string name_of(const Assignment& assignment) const = 0;
  // False if an entrant's files were touched after this time, when the playing began: the results
  // or the error are then void, and the assignment is to be played again if it is still wanted.
  virtual bool stands(const Assignment& assignment, Clock::time_point began) = 0;
  // In any order.
  virtual void accept(const Assignment& assignment, Records records) = 0;

  // To be called several times a second: commits, and shows progress.
  virtual void tick() = 0;
  virtual bool finished() const = 0;
};

}  // namespace tourney
