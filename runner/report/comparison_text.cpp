#include "report/comparison_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/comparison_tables.hpp"
#include "report/formatting.hpp"

namespace tourney::report {
namespace {

using analysis::Comparison;

// A JSON array on one line.
std::string one_line_array(const Table& table) {
  const auto objects =
      transformed(table.rows, [&](const Row& row) { return to_json_object(table.columns, row); });
  return "[" + join(objects) + "]";
}

void print_json(const Comparison& comparison) {
  Strings notes = comparison.notes;
  for (std::string& caution : analysis::answer_for_pair(comparison).cautions)
    notes.push_back(std::move(caution));
  for (std::string& note : notes) note = to_json_value(note);
  const Table summary = summary_table({comparison});
  fmt::print(
      "{{{},\n \"entrants\": {},\n \"seats\": {},\n \"differences\": {},\n \"groups\": {},\n"
      " \"notes\": [{}]}}\n",
      to_json_members(summary.columns, summary.rows.front()),
      one_line_array(entrant_table(comparison)), one_line_array(seat_table(comparison)),
      one_line_array(difference_table(comparison)),
      one_line_array(summary_table(comparison.groups)), join(notes));
}

// What the answer does not say, and no table shows unless --verbose is given.
Strings short_notes(const Comparison& comparison, bool with_faults) {
  Strings notes;
  for (const std::size_t side : {0, 1}) {
    const analysis::FaultCounts& faults = comparison.entrants[side].overall.faults;
    if (faults.empty() || !with_faults) continue;
    notes.push_back(fmt::format("{} had {}: {}.", comparison.names[side],
                                plural(analysis::total_of(faults), "fault"),
                                text_for_people(faults_cell(faults))));
  }
  if (const std::optional<unsigned> seat = comparison.favoured_seat()) {
    notes.push_back(fmt::format("The seat matters: seat {} scored {}.", *seat,
                                percent_text(comparison.in_seat(*seat).share().value_or(0))));
  }
  notes.insert(notes.end(), comparison.notes.begin(), comparison.notes.end());
  return notes;
}

Strings pair_lines(const Comparison& comparison) {
  const std::string counts = comparison.pair_counts();
  if (counts.empty()) return {};
  const std::optional<double> elo = comparison.normalized_elo();
  return {fmt::format("Pairs in which {} took 0, 0.5, 1, 1.5 and 2 points: [{}]{}.",
                      comparison.names[0], counts,
                      elo ? fmt::format(" (normalized Elo {:+.1f})", *elo) : "")};
}

// `last_line` follows the notes.
void print_for_people(const Comparison& comparison, const Style& style, const std::string& source,
                      const std::string& last_line) {
  Printer printer(style.format);
  printer.answer(analysis::answer_for_pair(comparison));
  printer.lines(sprt_lines({comparison}));
  if (comparison.evidence.rounds == 0) return;
  if (style.verbose && !comparison.sprt) printer.lines(pair_lines(comparison));
  const bool has_groups = !comparison.groups.empty() || style.by_seat;
  const bool is_measured = std::ranges::any_of(
      comparison.entrants, [](const auto& entrant) { return entrant.overall.cpu_ms.count > 0; });
  const bool shows_entrants =
      style.verbose || (is_measured && !has_groups && comparison.differences.empty());
  if (shows_entrants) printer.table(entrant_table(comparison));
  if (style.by_seat || (style.verbose && comparison.favoured_seat()))
    printer.table(seat_table(comparison));
  printer.table(summary_table(comparison.groups));
  const bool shows_differences = style.verbose || !has_groups;
  if (shows_differences)
    printer.table(difference_table(comparison), "The seeds on which they differ most:");

  Strings notes = short_notes(comparison, !shows_entrants);
  if (!source.empty()) notes.push_back(source);
  if (shows_differences && !last_line.empty()) notes.push_back(last_line);
  printer.lines(notes);
  if (style.verbose) printer.lines(analysis::method_notes(comparison.rule));
}

void print_for_programs(const Comparison& comparison, OutputFormat format) {
  if (format == OutputFormat::json) return print_json(comparison);
  std::vector<Comparison> rows = comparison.groups;
  rows.insert(rows.begin(), comparison);
  print(summary_table(rows), format);
}

}  // namespace

void print_comparison(const Comparison& comparison, const Style& style, const Suggest& suggest,
                      const std::string& source) {
  if (!is_for_people(style.format)) return print_for_programs(comparison, style.format);
  std::string advice;
  if (!comparison.differences.empty()) {
    const auto [first, second] = comparison.differences.front().rounds;
    advice = "To see the first again: " + suggest(fmt::format("rerun {}", first)) +
             (first == second ? "" : "; " + suggest(fmt::format("rerun {}", second)));
  }
  print_for_people(comparison, style, source, advice);
}

void print_match_result(const analysis::MatchResult& result, const Style& style,
                        const Suggest& suggest) {
  constexpr std::size_t max_rows = 10;
  if (result.comparisons.size() == 1) {
    const Comparison& only = result.comparisons.front();
    if (!is_for_people(style.format)) return print_for_programs(only, style.format);
    const std::string command = suggest(shell_join({"compare", only.names[0], only.names[1]}));
    // Markdown is read elsewhere, where the database is not.
    return print_for_people(
        only, style, "",
        style.format == OutputFormat::table ? "To see where they differ: " + command : "");
  }
  if (style.format == OutputFormat::csv)
    return print(summary_table(result.comparisons), style.format);
  if (style.format == OutputFormat::json) {
    const analysis::Answer& answer = result.answer;
    return fmt::print(
        "{{{},\n \"comparisons\": {}}}\n",
        to_json_members({"better", "rounds", "sentence", "detail"},
                        {answer.best, result.rounds, answer.sentence, text_cell(answer.detail)}),
        one_line_array(summary_table(result.comparisons)));
  }
  Printer printer(style.format);
  printer.answer(result.answer);
  printer.lines(sprt_lines(result.comparisons));
  std::vector<Comparison> shown = result.comparisons;
  if (shown.size() > max_rows && !style.verbose) {
    std::erase_if(shown, [&](const Comparison& each) {
      return !contains(each.versions, result.answer.finding.versions[0]);
    });
  }
  printer.table(summary_table(shown));
  if (style.verbose) printer.lines(analysis::method_notes(result.answer.finding.rule));
}

Strings sprt_lines(const std::vector<Comparison>& comparisons) {
  Strings lines;
  for (const Comparison& comparison : comparisons) {
    if (!comparison.sprt) continue;
    lines.push_back(comparison.sprt_sentence() +
                    (comparison.title.empty() ? "" : " This is for " + comparison.title + "."));
    for (std::string& line : pair_lines(comparison)) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace tourney::report
