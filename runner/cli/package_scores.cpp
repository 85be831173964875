#include "cli/package_scores.hpp"

#include <algorithm>
#include <span>

#include "external/referee_kind.hpp"
#include "report/formatting.hpp"
#include "report/judgement_text.hpp"
#include "setup/package_programs.hpp"

namespace tourney::cli {

std::vector<analysis::GroupScore> group_scores(const packages::Package& package,
                                               const packages::Grading& grading) {
  std::vector<analysis::GroupScore> scores;
  for (std::size_t index = 0; index < package.groups.size(); ++index) {
    const packages::TestGroup& group = package.groups[index];
    if (group.items.empty()) continue;
    const std::optional<packages::GroupResult>& result = grading.groups[index];
    scores.push_back({group.name, result ? result->code : "",
                      result ? std::optional(result->score) : std::nullopt, group.best_score});
  }
  return scores;
}

std::vector<std::vector<analysis::GroupScore>> stored_group_scores(const db::Reader& reader,
                                                                   const Tournament& tournament,
                                                                   const db::Enrolment& enrolment) {
  if (!external::is_package_game(tournament.game) || tournament.info.payoff == Payoff::ranks)
    return {};
  const packages::Package package = packages::read_package(tournament.game.path);
  packages::Grader grader = setup::build_grader(package);
  const std::vector<db::StoredPairing> pairings =
      reader.pairings_without_totals(enrolment.tournament);
  return transformed(enrolment.version_ids, [&](std::int64_t version) {
    packages::CaseResults results(package.cases.size());
    const auto add = [&](const Records& records) {
      for (std::size_t at = 0; at < records.rounds.size(); ++at) {
        results.at(records.rounds[at].index) = packages::case_result_of(package, records.round(at));
      }
      return true;
    };
    for (const db::StoredPairing& pairing : pairings) {
      if (pairing.versions.front() == version) reader.scan_rounds(pairing, add, false);
    }
    return group_scores(package, grader.grade(results));
  });
}

void print_scores_by_group(const Strings& names,
                           const std::vector<std::vector<analysis::GroupScore>>& scores) {
  report::Table table;
  for (std::size_t row = 0; row < scores.size(); ++row) {
    const auto cell = [](const analysis::GroupScore& group) {
      const report::Cell score = report::number_cell(group.score, report::exact_score_text);
      return group.score && group.verdict != "AC"
                 ? score.shown_as(group.verdict + " " + *score.shown)
                 : score;
    };
    table.next_row();
    table.add("score by group", names[row]);
    for (const analysis::GroupScore& group : std::span(scores[row]).subspan(1)) {
      const auto is_inside = [&](const analysis::GroupScore& other) {
        return other.name.starts_with(group.name + "/");
      };
      if (std::ranges::none_of(scores[row], is_inside))
        table.add(group.name.substr(group.name.rfind('/') + 1), cell(group));
    }
    table.add("total", report::number_cell(scores[row][0].score, report::exact_score_text));
  }
  report::print_section(std::move(table));
}

}  // namespace tourney::cli
