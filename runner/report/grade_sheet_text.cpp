#include "report/grade_sheet_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/formatting.hpp"
#include "report/printer.hpp"
#include "report/standings_tables.hpp"

namespace tourney::report {
namespace {

using analysis::SheetRow;

// The columns that `standings` has for format "judge", but for those that the sheet has itself.
void add_judged_columns(Table& table, const SheetRow& row) {
  const Strings own{"entrant", "version", "current", "round_id", "reason"};
  const Strings shown{"verdict", "tests_passed", "mean_score"};
  const Table judged = grade_table({row.judged.value_or(analysis::Grade{row.entry})});
  for (std::size_t at = 0; at < judged.columns.size(); ++at) {
    Column column = judged.columns[at];
    if (contains(own, column.key)) continue;
    column.audience = shown_if(contains(shown, column.key));
    table.add(std::move(column), judged.rows[0][at]);
  }
}

}  // namespace

std::string mark_text(double mark) { return fmt::format("{:g}%", 100 * mark); }

const char* grade_result_text(const SheetRow& row) {
  return row.passed ? (*row.passed ? "pass" : "fail") : "pending";
}

Table grade_sheet_table(const analysis::GradeSheet& sheet) {
  const bool is_judged =
      std::ranges::any_of(sheet.rows, [](const SheetRow& row) { return row.judged.has_value(); });
  const bool has_other_names = std::ranges::any_of(sheet.rows, [](const SheetRow& row) {
    const std::string& student = row.entry.submission.student;
    return !student.empty() && student != row.entry.version.name;
  });
  Table table;
  for (const SheetRow& row : sheet.rows) {
    const Submission& sent = row.entry.submission;
    table.next_row();
    table.add("entrant", row.entry.version.name);
    table.add_hidden("version", row.entry.version.number);
    table.add({"student", "", shown_if(has_other_names)}, text_cell(sent.student));
    table.add({"student_id", "id"}, text_cell(sent.student_id));
    table.add("late", Cell(sent.late).shown_as(sent.late ? "late" : ""));
    table.add_hidden("missing", sent.missing);
    for (std::size_t at = 0; at < sheet.references.size(); ++at) {
      const std::string& name = sheet.references[at].name;
      table.add({"against_" + name, "vs " + name},
                number_cell(row.results[at].share, percent_text));
      table.add_hidden("rounds_against_" + name, row.results[at].rounds);
    }
    if (is_judged) add_judged_columns(table, row);
    table.add_hidden("rounds", row.rounds);
    table.add({"faults", "", shown_if(!is_judged)},
              row.rounds == 0 ? Cell(0).shown_as("") : faults_cell(row.faults));
    table.add_hidden("round_id", row.fault_round);
    table.add("result", grade_result_text(row));
    table.add("reason", text_cell(row.full_reason()));
  }
  return table;
}

void print_grade_sheet(const analysis::GradeSheet& sheet, const std::string& title,
                       OutputFormat format) {
  if (!is_for_people(format)) return print(grade_sheet_table(sheet), format);
  const auto count = [&](std::optional<bool> passed) {
    return std::ranges::count(sheet.rows, passed, &SheetRow::passed);
  };
  Strings marks;
  for (const analysis::Reference& reference : sheet.references) {
    if (reference.mark) marks.push_back(mark_text(*reference.mark) + " against " + reference.name);
  }
  std::string caption = fmt::format("{}: {} of {} passed", title, count(true), sheet.rows.size());
  if (const auto pending = count(std::nullopt)) caption += fmt::format(", {} pending", pending);
  caption += marks.empty() ? ". With no pass mark, an entrant passes if it has no fault."
                           : ". To pass: " + join(marks) + ".";
  Printer printer(format);
  printer.lines({caption});
  printer.table(grade_sheet_table(sheet));
}

}  // namespace tourney::report
