// Logs each entrant's first fault of a run, so that a bot that is set up wrongly is noticed at
// once.
#pragma once

#include <string>
#include <vector>

#include "core/records.hpp"
#include "core/tournament.hpp"

namespace tourney {

// Which protocol is in use and how to choose another, if that may be the fault's cause; else "".
std::string protocol_hint(const TableSpec& table, const PlayerSpec& player, const SeatRow& fault);

class FirstFaults {
 public:
  explicit FirstFaults(const Tournament& tournament)
      : tournament_(tournament), logged_(tournament.entrants.size()) {}

  void look_at(const Pairing& pairing, const Records& records);

 private:
  const Tournament& tournament_;
  std::vector<bool> logged_;
};

}  // namespace tourney
