#include "web/published_grades.hpp"

#include <algorithm>

#include "analysis/grade_decision.hpp"
#include "report/formatting.hpp"
#include "report/grade_sheet_text.hpp"
#include "web/overview_sections.hpp"

namespace tourney::web {
namespace {

Json mark_table(const analysis::SheetRow& row, const std::vector<analysis::Reference>& references) {
  report::Table table;
  for (std::size_t at = 0; at < references.size(); ++at) {
    const std::optional<double>& mark = references[at].mark;
    if (!mark) continue;
    table.next_row();
    table.add("against", references[at].name);
    table.add("your score", report::number_cell(row.results[at].share, analysis::percent_text));
    table.add("pass mark", report::Cell(*mark).shown_as(report::mark_text(*mark)));
    table.add("rounds", report::count_cell(row.results[at].rounds));
  }
  return table_json(table, table.rows.size());
}

}  // namespace

std::map<std::int64_t, Json> published_grades(const analysis::TournamentReader& source,
                                              const PublicNames& names,
                                              const PublishedRounds& rounds) {
  const auto has_mark = [](const db::StoredEntry& entry) {
    return entry.in_roster && entry.pass_mark;
  };
  if (std::ranges::none_of(source.roster.entries(), has_mark)) return {};
  analysis::GradeSheet sheet = analysis::grade_sheet_of(source.reader, source.tournament);
  // A run may have added entrants since the roster was read. The next publish has them.
  const auto is_new = [&](const auto& each) { return !source.roster.has(each.entry.version.id); };
  if (std::ranges::any_of(sheet.references, is_new)) return {};
  for (analysis::Reference& reference : sheet.references)
    reference.name = names.of_version(reference.entry.version.id);

  std::map<std::int64_t, Json> grades;
  for (analysis::SheetRow& row : sheet.rows) {
    // The reason is worded again, with public names and without the organiser's folders.
    if (row.entry.failure) row.entry.failure = rounds.without_folders(*row.entry.failure);
    if (row.entry.submission.missing) row.entry.failure = "no submission";
    analysis::decide_grade(row, sheet.references, false);
    grades[row.entry.version.id] = {{"result", report::grade_result_text(row)},
                                    {"reason", row.reason},
                                    {"marks", mark_table(row, sheet.references)}};
  }
  return grades;
}

}  // namespace tourney::web
