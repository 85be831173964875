// The grade sheet of any tournament: how each current entrant did against the reference bots, and
// whether it passes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/grades.hpp"

namespace tourney::analysis {

// A reference that is named after the run. It is added to those of the config.
struct ReferenceRequest {
  std::string entrant;         // "greedy" or "mine@2"
  std::optional<double> mark;  // if empty, the config's mark stays
};

struct Reference {
  db::StoredEntry entry;
  std::string name;
  std::optional<double> mark;
};

struct ReferenceResult {
  std::uint64_t rounds = 0;
  // The share of the points that it took from the reference. In a solo game, its mean score as a
  // share of the reference's, which may be above 1.
  std::optional<double> share;
  bool is_complete = false;
};

struct SheetRow {
  db::StoredEntry entry;
  std::vector<ReferenceResult> results;  // by reference
  // In the rounds behind `results`; in all its rounds if there is no reference.
  std::uint64_t rounds = 0;
  FaultCounts faults;
  std::optional<std::int64_t> fault_round;
  std::optional<Grade> judged;  // under format "judge"
  std::optional<bool> passed;   // empty while rounds that could decide it are missing
  // Why it has not passed. This may quote the compiler, so it is private to the entrant.
  std::string reason;
  // The referee's words on a failed test, which follow the reason. They may quote a hidden answer.
  std::string referee_words;

  std::string full_reason() const {
    return referee_words.empty() ? reason : reason + ": " + referee_words;
  }
};

struct GradeSheet {
  std::vector<Reference> references;
  std::vector<SheetRow> rows;  // every current entrant but the references, by name
};

// The references are the entrants with a pass mark, the opponents, and those of `requests`. Reads
// totals and no rounds. Throws InputError for a request that names no entrant.
GradeSheet grade_sheet_of(const db::Reader& reader, const db::StoredTournament& tournament,
                          const std::vector<ReferenceRequest>& requests = {});

}  // namespace tourney::analysis
