#include "report/comparison_text.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "report/comparison_tables.hpp"
#include "report/wording.hpp"

namespace tourney {
namespace {

std::vector<const Comparison*> addresses_of(const std::vector<Comparison>& comparisons) {
  std::vector<const Comparison*> addresses;
  addresses.reserve(comparisons.size());
  for (const Comparison& comparison : comparisons) addresses.push_back(&comparison);
  return addresses;
}

std::string json_array_of(const Table& table) {
  std::vector<std::string> objects;
  objects.reserve(table.rows.size());
  for (const Row& row : table.rows) objects.push_back(to_json_object(table.columns, row));
  return "[" + join(objects) + "]";
}

// `object` with more members, whose values are JSON already.
std::string json_extended(std::string object,
                          const std::vector<std::pair<std::string, std::string>>& members) {
  object.pop_back();
  for (const auto& [key, value] : members) object += fmt::format(",\n \"{}\": {}", key, value);
  return object + "}";
}

std::string json_of(const Comparison& comparison) {
  std::vector<std::string> notes;
  notes.reserve(comparison.notes.size());
  for (const std::string& note : comparison.notes) notes.push_back(to_json_value(note));
  const Table finding = finding_table({&comparison});
  return json_extended(to_json_object(finding.columns, finding.rows.front()),
                       {{"entrants", json_array_of(contender_table(comparison))},
                        {"seats", json_array_of(seat_table(comparison))},
                        {"differences", json_array_of(difference_table(comparison))},
                        {"groups", json_array_of(finding_table(addresses_of(comparison.groups)))},
                        {"notes", "[" + join(notes) + "]"}});
}

void show_differences(const Comparison& comparison, const Suggest& suggest) {
  if (comparison.differences.empty()) return;
  say("");
  fmt::print("The seeds on which they differ most:\n{}",
             to_text(without_blank_columns(difference_table(comparison)), OutputFormat::table));
  const auto [first, second] = comparison.differences.front().rounds;
  say("To see the first again: " + suggest(fmt::format("rerun {}", first)) +
      (first == second ? "" : "; " + suggest(fmt::format("rerun {}", second))));
}

void show_evidence(const Comparison& comparison, const Suggest& suggest) {
  if (comparison.rounds == 0) return;
  show(contender_table(comparison));
  const Table seats = seat_table(comparison);
  if (seats.rows.size() > comparison.contenders.size()) show(seats);
  show(finding_table(addresses_of(comparison.groups)));
  show_differences(comparison, suggest);
  say("");
  for (const std::string& note : comparison.notes) fmt::print("{}\n", printable(note));
}

}  // namespace

void print_comparison(const Comparison& comparison, OutputFormat format, const Suggest& suggest) {
  if (format == OutputFormat::json) return fmt::print("{}\n", json_of(comparison));
  if (format == OutputFormat::csv) {
    std::vector<const Comparison*> rows = addresses_of(comparison.groups);
    rows.insert(rows.begin(), &comparison);
    return print(finding_table(rows), format);
  }
  show_evidence(comparison, suggest);
  say(sentence_of(comparison));
}

void print_findings(const Findings& findings, OutputFormat format, const Suggest& suggest) {
  if (findings.comparisons.size() == 1) {
    Comparison only = findings.comparisons.front();
    if (format == OutputFormat::table) {
      only.notes.push_back(
          "To see where they differ: " +
          suggest(shell_join({"compare", only.contenders[0].name, only.contenders[1].name})));
    }
    return print_comparison(only, format, suggest);
  }
  const Table table = finding_table(addresses_of(findings.comparisons));
  if (format == OutputFormat::table) return say_findings(findings);
  if (format == OutputFormat::csv) return print(table, format);
  const std::string summary = to_json_object({"better", "rounds", "sentence"},
                                             {findings.best, findings.rounds, findings.sentence});
  fmt::print("{}\n", json_extended(summary, {{"comparisons", json_array_of(table)}}));
}

void say_findings(const Findings& findings) {
  if (findings.comparisons.size() > 1) {
    for (const Comparison& comparison : findings.comparisons) {
      say((comparison.title.empty() ? "" : comparison.title + ": ") + sentence_of(comparison));
    }
    say("");
  }
  if (!findings.comparisons.empty()) say(findings.sentence);
}

}  // namespace tourney
