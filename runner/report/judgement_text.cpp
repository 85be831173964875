#include "report/judgement_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "core/parsing.hpp"
#include "core/text.hpp"
#include "report/fault_text.hpp"
#include "report/formatting.hpp"

namespace tourney::report {
namespace {

// A referee program's note begins with the case's name, which has a column of its own.
std::string reason_for_people(const analysis::TestResult& test) {
  const std::string reason = test.outcome.fault ? test.outcome.reason() : test.note;
  if (reason == test.case_name) return "";
  return reason.starts_with(test.case_name + ": ") ? reason.substr(test.case_name.size() + 2)
                                                   : reason;
}

Cell relative_cell(std::optional<double> score) { return number_cell(score, percent_text); }

Table test_table(const analysis::Judgement& judgement) {
  const auto any = [&](auto has) { return std::ranges::any_of(judgement.tests, has); };
  const bool named = any([](const auto& test) { return !test.case_name.empty(); });
  const bool scored = any([](const auto& test) { return test.score.has_value(); });
  const bool rated = judgement.groups.empty() &&
                     any([](const auto& test) { return test.relative_score.has_value(); });
  const bool timed = any([](const auto& test) { return test.wall_time.has_value(); });
  // CSV keeps the order of its first columns, so a person gets the newer ones as copies.
  Table table;
  for (const analysis::TestResult& test : judgement.tests) {
    const analysis::JudgeVerdict& outcome = test.outcome;
    table.next_row();
    table.add("test", test.number);
    if (named) table.add({"case", "", Audience::people}, test.case_name);
    table.add("verdict", contest_code(outcome.verdict()));
    if (scored)
      table.add({"points", "score", Audience::people}, number_cell(test.score, exact_score_text));
    if (rated) table.add({"relative", "", Audience::people}, relative_cell(test.relative_score));
    table.add({"rounds_won", "rounds won", named ? Audience::programs : Audience::all},
              test.rounds_won);
    table.add({"cpu_ms", timed ? "CPU" : "time"}, time_cell(outcome.peaks.process));
    if (timed) table.add({"wall", "wall time", Audience::people}, time_cell(test.wall_time));
    table.add({"memory_kib", "memory"}, size_cell(outcome.peaks.memory_kib));
    table.add_hidden("round_id", outcome.failed_round);
    table.add("reason",
              Cell(outcome.fault ? outcome.reason() : test.note).shown_as(reason_for_people(test)));
    table.add_hidden("case_name", text_cell(test.case_name));
    table.add_hidden("score", test.score);
    table.add_hidden("relative_score", test.relative_score);
    table.add_hidden("wall_ms", time_cell(test.wall_time));
  }
  if (table.rows.empty()) {
    table.columns = {"test",       "verdict",        "rounds_won", "cpu_ms",
                     "memory_kib", "round_id",       "reason",     "case_name",
                     "score",      "relative_score", "wall_ms"};
  }
  return table;
}

Table group_table(const analysis::Judgement& judgement) {
  Table table{{"group", "verdict", "score", {"max_score", "of"}}};
  for (std::size_t at = 1; at < judgement.groups.size(); ++at) {
    const analysis::GroupScore& group = judgement.groups[at];
    table.rows.push_back({group.name, text_cell(group.verdict),
                          number_cell(group.score, exact_score_text),
                          number_cell(group.best_score, exact_score_text)});
  }
  return table;
}

struct ScoreTotals {
  std::optional<double> total;
  std::optional<double> best;           // only for a package
  std::optional<double> mean_relative;  // for anything else
};

ScoreTotals totals_of(const analysis::Judgement& judgement) {
  if (!judgement.groups.empty()) return {judgement.groups[0].score, judgement.groups[0].best_score};
  ScoreTotals totals;
  for (const analysis::TestResult& test : judgement.tests) {
    if (test.score) totals.total = totals.total.value_or(0) + *test.score;
    if (test.relative_score)
      totals.mean_relative = totals.mean_relative.value_or(0) +
                             *test.relative_score / static_cast<double>(judgement.tests.size());
  }
  return totals;
}

std::string failed_case_text(const analysis::Judgement& judgement) {
  const auto failed = std::ranges::find(judgement.tests, judgement.failed_test.value_or(0),
                                        &analysis::TestResult::number);
  return failed == judgement.tests.end() || failed->case_name.empty()
             ? ""
             : " (" + failed->case_name + ")";
}

void print_score(const analysis::Judgement& judgement) {
  print_section(group_table(judgement));
  const auto [total, best, mean_relative] = totals_of(judgement);
  if (!total) return;
  fmt::print("\nScore: {}{}", exact_score_text(*total),
             best ? " of " + exact_score_text(*best) : "");
  if (mean_relative)
    fmt::print(" in all, and on average {} of the best stored score for each case",
               percent_text(*mean_relative));
  fmt::print(".\n");
}

void print_judgement_json(const analysis::Judgement& judgement, const NamedCommands& commands) {
  const analysis::JudgeVerdict& outcome = judgement.outcome;
  const Evidence evidence = outcome.fault.value_or(SeatRow{}).evidence.value_or(Evidence{});
  Table summary;
  summary.next_row();
  summary.add("verdict", contest_code(outcome.verdict()));
  summary.add("rounds_won", judgement.rounds_won);
  summary.add("tests_passed", judgement.tests_passed);
  summary.add("tests_asked", judgement.tests_asked);
  summary.add("reason", outcome.verdict() == Verdict::ok ? Cell() : outcome.reason());
  summary.add("failed_test", judgement.failed_test);
  summary.add("round_id", outcome.failed_round);
  summary.add("signal", evidence.signal == 0 ? Cell() : signal_name(evidence.signal));
  summary.add("dialogue", outcome.fault ? evidence.dialogue : Cell());
  summary.add("stderr", outcome.fault ? evidence.errors : Cell());
  for (const auto& [name, command] : commands) summary.add(name, command);
  const ScoreTotals totals = totals_of(judgement);
  summary.add("score", totals.total);
  summary.add("max_score", totals.best);
  summary.add("relative_score", totals.mean_relative);
  fmt::print("{{{}, \"groups\": {}, \"tests\": {}}}\n",
             to_json_members(summary.columns, summary.rows.front()),
             to_json_array(group_table(judgement)), to_json_array(test_table(judgement)));
}

}  // namespace

std::string exact_score_text(double score) {
  return fmt::format("{:.15g}", std::round(score * 1e6) / 1e6);
}

LiveCaseTable::LiveCaseTable(const Strings& case_names) {
  for (const std::string& name : case_names)
    name_width_ = std::max(name_width_, display_width(name));
}

void LiveCaseTable::print(const analysis::TestResult& test) {
  const auto print_row = [&](const std::string& name, const std::string& verdict,
                             const std::string& score, const std::string& relative,
                             const std::string& time, const std::string& reason) {
    print_line(
        std::string(trimmed(fmt::format("{:<{}}  {:<7}  {:>14}  {:>8}  {:>8}  {}", name,
                                        name_width_, verdict, score, relative, time, reason))));
  };
  if (rows_++ == 0) print_row("case", "verdict", "score", "relative", "time", "");
  print_row(
      test.case_name.empty() ? std::to_string(test.number) : test.case_name,
      contest_code(test.outcome.verdict()), test.score ? exact_score_text(*test.score) : "",
      text_for_people(relative_cell(test.relative_score)),
      text_for_people(time_cell(test.wall_time ? test.wall_time : test.outcome.peaks.process)),
      reason_for_people(test));
  std::fflush(stdout);
}

void print_judgement(const analysis::Judgement& judgement, const NamedCommands& commands,
                     OutputFormat format, std::size_t shown_tests) {
  if (format == OutputFormat::json) return print_judgement_json(judgement, commands);
  if (format != OutputFormat::table || judgement.tests.size() > shown_tests)
    print(test_table(judgement), format);
  if (format != OutputFormat::table) return;
  const analysis::JudgeVerdict& outcome = judgement.outcome;
  if (outcome.build_failure) fmt::print("{}\n", printable(*outcome.build_failure));
  if (outcome.fault && judgement.failed_test) {
    fmt::print("\nTest {}, round {} of {}: {}", *judgement.failed_test,
               outcome.fault->index % judgement.rounds_per_test + 1, judgement.rounds_per_test,
               fault_text(*outcome.fault));
    if (!judgement.position.empty()) fmt::print("\n{}", printable(judgement.position));
    fmt::print("\n");
    for (const auto& [name, command] : commands)
      print_line(fmt::format("To {} it: {}", name, command));
  }
  print_score(judgement);
  const Verdict verdict = outcome.verdict();
  fmt::print("\n{}: {}{}. {} of {} passed, {} won.\n", contest_code(verdict),
             verdict == Verdict::ok ? "Accepted" : meaning_of(verdict),
             judgement.failed_test
                 ? fmt::format(" on test {}{}", *judgement.failed_test, failed_case_text(judgement))
                 : "",
             judgement.tests_passed, plural(judgement.tests_asked, "test"),
             plural(judgement.rounds_won, "round"));
}

}  // namespace tourney::report
