#include "report/standings_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "report/comparison_text.hpp"
#include "report/standings_tables.hpp"
#include "report/wording.hpp"

namespace tourney {
namespace {

constexpr std::size_t widest_cross_table = 12;

void say_heading(const StoredTournament& tournament, const std::string& extent) {
  say(fmt::format("{} (tournament {}): {}, {}, {}{}{}", tournament.name, tournament.id,
                  tournament.game.name, tournament.format, extent,
                  tournament.shard.empty() ? "" : ", shard " + tournament.shard,
                  tournament.state == "finished" ? "" : ", unfinished"));
}

// A compiler's message runs to pages.
std::string gist_of(const std::string& reason) {
  const std::size_t error = reason.find("error");
  const std::size_t start = error == std::string::npos ? 0 : reason.rfind('\n', error) + 1;
  return reason.substr(start, reason.find('\n', start) - start);
}

void print_grades(const Reader& reader, const StoredTournament& tournament, OutputFormat format) {
  const std::vector<Grade> grades = grades_of(reader, tournament);
  if (format != OutputFormat::table) return print(grade_sheet(grades), format);
  const auto accepted = std::count_if(grades.begin(), grades.end(), [](const Grade& grade) {
    return grade.verdict == Verdict::ok;
  });
  say_heading(tournament, fmt::format("{} of {} accepted", accepted, grades.size()));
  show(grade_sheet(grades));
  bool first = true;
  for (const Grade& grade : grades) {
    if (!grade.verdict || grade.reason.empty()) continue;
    if (std::exchange(first, false)) say("");
    say(fmt::format("{}: {}{}: {}", grade.name, code_of(*grade.verdict),
                    grade.failed_round ? fmt::format(" in round {}", *grade.failed_round) : "",
                    gist_of(grade.reason)));
  }
}

void show_crossings(const Standings& standings) {
  if (standings.crossings.size() < 2) return;
  if (standings.rows.size() > widest_cross_table) {
    say("");
    return say("The cross table is too wide to show: `standings` lists it with --cross.");
  }
  show(cross_table(standings));
  say("* differs from 50% at the 5% level, with Holm's correction for " +
      counted(standings.crossings.size(), "comparison"));
}

void show_group(const Standings& standings) {
  show(main_table(standings));
  show(stage_table(standings));
  if (standings.stages.stages.empty()) show_crossings(standings);
  std::vector<std::string> notes = standings.notes;
  for (const Standing& row : standings.rows) {
    if (row.entry.failure) notes.push_back(row.name + ": CE: " + gist_of(*row.entry.failure));
  }
  if (!notes.empty()) say("");
  for (const std::string& note : notes) say(note);
  show(loss_table(standings));
}

// The groups' tables as one, each row led by its group's values.
Table joined(const SlicedStandings& sliced, Table (*table_of_group)(const Standings&)) {
  Table all;
  for (const Standings& standings : sliced.groups) {
    Table table = table_of_group(standings);
    if (table.rows.empty()) continue;
    all.columns.clear();
    for (const std::string& name : sliced.group_names) {
      const bool taken = std::any_of(table.columns.begin(), table.columns.end(),
                                     [&](const Column& column) { return column.key == name; });
      all.columns.emplace_back(taken ? "by_" + name : name);
    }
    all.columns.insert(all.columns.end(), table.columns.begin(), table.columns.end());
    for (const Row& row : table.rows) {
      Row& led = all.rows.emplace_back();
      for (const FieldValue& value : standings.group) led.push_back(group_cell(value));
      led.insert(led.end(), row.begin(), row.end());
    }
  }
  return all;
}

}  // namespace

void print_standings(const Reader& reader, const StoredTournament& tournament,
                     const StandingsView& view) {
  const bool plain = view.slice.where.empty() && view.slice.by.empty() && !view.crossings;
  if (tournament.judging && plain) return print_grades(reader, tournament, view.format);
  const SlicedStandings sliced = standings_of(reader, tournament, view.slice);
  if (view.crossings || view.format != OutputFormat::table) {
    return print(joined(sliced, view.crossings ? crossing_list : main_table), view.format);
  }
  const std::string filter =
      view.slice.where.empty() ? "" : " where " + join(view.slice.where, " and ");
  say_heading(tournament, (view.slice.by.empty() ? counted(sliced.groups.front().rounds, "round")
                                                 : "by " + join(sliced.group_names)) +
                              filter);
  if (view.slice.by.empty()) return show_group(sliced.groups.front());
  show(joined(sliced, main_table));
  std::vector<std::string> notes;
  for (const Standings& standings : sliced.groups) {
    for (const std::string& note : standings.notes) {
      const bool common = std::all_of(sliced.groups.begin(), sliced.groups.end(), [&](auto& other) {
        return std::count(other.notes.begin(), other.notes.end(), note) > 0;
      });
      if (common && &standings != &sliced.groups.front()) continue;
      notes.push_back(common ? note : standings.title + ": " + note);
    }
  }
  if (!notes.empty()) say("");
  for (const std::string& note : notes) say(note);
}

void print_results(const Reader& reader, const StoredTournament& tournament, OutputFormat format) {
  constexpr std::size_t most_entrants_spoken_of = 6;
  print_standings(reader, tournament, {format});
  const std::vector<StoredEntry> entries = reader.entries(tournament.id);
  const std::size_t entrants = std::count_if(
      entries.begin(), entries.end(), [](const StoredEntry& entry) { return entry.current; });
  if (format != OutputFormat::table || tournament.stop.rule == StopRule::none ||
      tournament.judging || !tournament.shard.empty() || entrants > most_entrants_spoken_of) {
    return;
  }
  say("");
  say_findings(findings_of(reader, tournament, {.differences = 0}));
}

}  // namespace tourney
