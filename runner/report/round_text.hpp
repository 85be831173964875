// Describes one stored round. All text is safe for a terminal, and ends with a line feed unless it
// is empty.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/decoded_replay.hpp"
#include "db/stored_types.hpp"
#include "report/table.hpp"

namespace tourney::report {

// Which round it is, who played, the result and the metrics.
std::string round_heading(const db::StoredRound& stored);
// Each fault's reason and evidence, and a judge's notes: of every seat, or just of `seat`.
std::string round_faults(const db::StoredRound& stored, std::optional<unsigned> seat);
// The end of the stderr of each seat without a fault. `round_faults` shows the others.
std::string round_stderr(const db::StoredRound& stored, const std::vector<RoundFile>& files,
                         std::optional<unsigned> seat);
// What each seat, or just `seat`, read and wrote. Empty if the game has no protocol.
std::string round_transcript(const db::StoredRound& stored, const DecodedReplay& replay,
                             std::optional<unsigned> seat);

// The steps first <= s < end of a replay.
struct StepRange {
  std::size_t first = 0;
  std::size_t end = 0;
};
// The last step at which `ply` moves have been made. Throws InputError if there is none.
StepRange step_at_ply(const DecodedReplay& replay, std::uint64_t ply);

std::string round_positions(const db::StoredRound& stored, const DecodedReplay& replay,
                            StepRange steps);
// A row for each move or forfeit; with `positions`, also for the start.
Table moves_table(const db::StoredRound& stored, const DecodedReplay& replay, StepRange steps,
                  bool positions);
std::string round_json(const db::StoredRound& stored, const DecodedReplay& replay,
                       const Table& moves);

}  // namespace tourney::report
