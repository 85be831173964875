// Has a game write stored rounds in one of its text formats, such as PGN.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/heartbeat.hpp"
#include "core/records.hpp"

namespace tourney::loader {
class GameInstance;
}

namespace tourney::referee {

// What the text says about one pairing's rounds, besides their moves and verdicts.
struct ExportLabels {
  std::string format;  // one of GameInfo::export_formats
  std::string event;
  std::string date;                // "2031-12-24", or ""
  std::uint64_t first_number = 1;  // of the first round; the others count on from it
  // By position in the pairing, not by seat. `time_controls` may be empty.
  Strings names;
  std::vector<std::optional<TimeControl>> time_controls;
};

// The rounds' texts, joined. Throws InputError for an unknown format or a damaged replay.
std::string export_rounds(loader::GameInstance& game, const Records& records,
                          const ExportLabels& labels, Heartbeat& heartbeat);

}  // namespace tourney::referee
