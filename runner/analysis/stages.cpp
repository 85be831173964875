#include "analysis/stages.hpp"

#include <algorithm>

#include "db/scheduled_pairing.hpp"
#include "schedule/duels.hpp"

namespace tourney::analysis {

Stages stages_of(const db::Reader& reader, const db::StoredTournament& tournament,
                 const Roster& roster) {
  if (!schedule::is_staged(tournament.format)) return {};
  std::map<std::uint32_t, schedule::PlayedStage> by_number;
  for (const db::StoredPairing& stored : reader.pairings(tournament.id, false)) {
    const std::vector<db::PositionTotals>& totals = stored.totals.positions;
    by_number[stored.stage].stage.pairings.push_back(
        db::scheduled_pairing(stored, tournament.settings, roster));
    by_number[stored.stage].points.push_back({totals.at(0).points, totals.at(1).points});
  }
  for (const db::StoredBye& bye : reader.byes(tournament.id)) {
    by_number[bye.stage].stage.byes.push_back(roster.index_of(bye.version));
  }
  std::vector<schedule::PlayedStage> played;
  played.reserve(by_number.size());
  for (auto& [number, stage] : by_number) played.push_back(std::move(stage));
  const std::size_t finished = played.size() - (!played.empty() && tournament.state != "finished");

  Stages stages{.is_bracket = tournament.format == "elimination"};
  std::vector<double> stages_passed(roster.size());
  for (std::size_t number = 0; number < played.size(); ++number) {
    StageResult& result = stages.stages.emplace_back();
    for (const std::size_t entrant : played[number].stage.byes) {
      result.byes.push_back(roster.id_at(entrant));
      ++stages_passed[entrant];
    }
    for (const schedule::Duel& duel : schedule::duels_of(played[number])) {
      result.duels.push_back({roster.id_at(duel.first), roster.id_at(duel.second),
                              duel.first_points / 2.0, duel.second_points / 2.0});
      if (number < finished && (stages.is_bracket || duel.first_points != duel.second_points)) {
        result.duels.back().winner = roster.id_at(duel.winner());
        ++stages_passed[duel.winner()];
      }
    }
  }

  played.resize(finished);
  const std::vector<schedule::SwissScore> scores = schedule::swiss_scores(roster.size(), played);
  for (std::size_t i = 0; i < roster.size(); ++i) {
    if (roster.entries()[i].failure) continue;
    stages.scores[roster.id_at(i)] = stages.is_bracket
                                         ? StageScore{stages_passed[i]}
                                         : StageScore{scores[i].points, scores[i].buchholz};
  }
  return stages;
}

}  // namespace tourney::analysis
