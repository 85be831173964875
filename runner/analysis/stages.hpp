// The results, stage by stage, of a Swiss or elimination tournament.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "analysis/roster.hpp"
#include "db/reader.hpp"

namespace tourney::analysis {

// Entrants are given as version ids.
struct StageDuel {
  std::int64_t first = 0;
  std::int64_t second = 0;
  double first_points = 0;  // 1 for a round won, one half for a draw
  double second_points = 0;
  std::optional<std::int64_t> winner;  // none while unfinished, or for a tie in Swiss
};

struct StageResult {
  std::vector<StageDuel> duels;  // in a bracket, from top to bottom
  std::vector<std::int64_t> byes;
};

struct StageScore {
  double points = 0;    // Swiss: 1 for a duel won or a bye. Bracket: the stages passed
  double buchholz = 0;  // Swiss: its opponents' points
};

struct Stages {
  bool is_bracket = false;
  std::vector<StageResult> stages;
  std::map<std::int64_t, StageScore> scores;  // by entrant, from the finished stages
};

Stages stages_of(const db::Reader& reader, const db::StoredTournament& tournament,
                 const Roster& roster);

}  // namespace tourney::analysis
