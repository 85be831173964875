#include "report/standings_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/text.hpp"
#include "report/comparison_text.hpp"
#include "report/fault_text.hpp"
#include "report/formatting.hpp"
#include "report/standings_tables.hpp"

namespace tourney::report {
namespace {

using analysis::Standings;

constexpr std::size_t max_cross_table_rows = 12;

std::string caption_of(const db::StoredTournament& tournament, const std::string& summary) {
  const char* state = tournament.out_of_time ? ", stopped by its time limit" : ", unfinished";
  return fmt::format("{} (tournament {}): {}, {}, {}{}{}", tournament.name, tournament.id,
                     tournament.game.name, tournament.format, summary,
                     tournament.shard.empty() ? "" : ", shard " + tournament.shard,
                     tournament.state == "finished" ? "" : state);
}

// Removes all but the newest few earlier versions, and returns how many it removed.
template <class Ranked>
std::size_t drop_oldest_versions(std::vector<Ranked>& rows) {
  constexpr std::size_t max_earlier_rows = 20;
  std::vector<std::int64_t> ids;
  for (const Ranked& row : rows) {
    if (!row.entry.in_roster) ids.push_back(row.entry.version.id);
  }
  if (ids.size() <= max_earlier_rows) return 0;
  std::ranges::sort(ids, std::greater());
  return std::erase_if(rows, [&](const Ranked& row) {
    return !row.entry.in_roster && row.entry.version.id <= ids[max_earlier_rows];
  });
}

std::string left_out_note(std::size_t versions) {
  return fmt::format("The table leaves out {}. --verbose, CSV and JSON list them all.",
                     plural(versions, "earlier version"));
}

void print_grades(const db::Reader& reader, const db::StoredTournament& tournament,
                  const Style& style) {
  const OutputFormat format = style.format;
  std::vector<analysis::Grade> grades = analysis::grades_of(reader, tournament);
  if (!is_for_people(format)) return print(grade_table(grades), format);
  const std::size_t left_out = style.verbose ? 0 : drop_oldest_versions(grades);
  std::size_t current = 0;
  std::size_t accepted = 0;
  for (const analysis::Grade& grade : grades) {
    current += grade.entry.in_roster;
    accepted += grade.entry.in_roster && grade.is_accepted();
  }
  Printer printer(format);
  printer.table(grade_table(grades),
                caption_of(tournament, fmt::format("{} of {} accepted", accepted, current)));
  Strings notes;
  for (const analysis::Grade& grade : grades) {
    const analysis::JudgeVerdict& outcome = grade.outcome;
    if (outcome.reason().empty() || grade.entry.submission.missing) continue;
    notes.push_back(
        fmt::format("{}: {}{}: {}", grade.name, code_of(outcome.verdict()),
                    outcome.failed_round ? fmt::format(" in round {}", *outcome.failed_round) : "",
                    main_line(outcome.reason())));
  }
  if (left_out > 0) notes.push_back(left_out_note(left_out));
  printer.lines(notes);
}

void print_cross_table(Printer& printer, const Standings& standings) {
  if (standings.rows.size() > max_cross_table_rows)
    return printer.table(head_to_head_table(standings));
  printer.table(
      cross_table(standings),
      "Each row's score against each column. A star marks a pair in which one is clearly better.");
}

// The first fault is where to start looking, so the short form names one.
Strings fault_notes(const Standings& standings) {
  constexpr std::size_t max_named = 3;
  Strings notes;
  for (const analysis::Standing& row : standings.rows) {
    if (!row.fault_round || notes.size() == max_named) continue;
    notes.push_back(
        fmt::format("The first fault of {} is in round {}.", row.name, *row.fault_round));
  }
  return notes;
}

void print_group(Printer& printer, const Standings& standings, const std::string& caption,
                 bool verbose) {
  printer.table(standings_table(standings, verbose), caption);
  if (standings.rows.empty()) printer.lines({caption});
  Strings notes = verbose ? Strings() : fault_notes(standings);
  notes.insert(notes.end(), standings.notes.begin(), standings.notes.end());
  for (const analysis::Standing& row : standings.rows) {
    if (row.entry.failure && !row.entry.submission.missing)
      notes.push_back(row.name + ": CE: " + main_line(*row.entry.failure));
  }
  printer.lines(notes);
  if (!verbose) return;
  printer.table(stage_table(standings));
  if (standings.stages.stages.empty() && standings.head_to_heads.size() > 1 &&
      standings.rows.size() <= max_cross_table_rows) {
    print_cross_table(printer, standings);
  }
  printer.table(loss_table(standings));
  printer.lines(standings.methods);
}

Cell group_cell(const analysis::FieldValue& value) {
  const auto* number = std::get_if<double>(&value);
  if (number && std::abs(*number) < json_safe_limit && *number == std::floor(*number)) {
    return static_cast<std::int64_t>(*number);
  }
  return std::visit([](const auto& held) { return Cell(held); }, value);
}

// Joins the tables of all groups. Each row starts with its group's values.
Table joined_table(const analysis::SlicedStandings& sliced,
                   const std::function<Table(const Standings&)>& table_of_group) {
  if (sliced.group_names.empty() && !sliced.groups.front().rows.empty())
    return table_of_group(sliced.groups.front());
  Table all;
  for (const Standings& standings : sliced.groups) {
    Table table = table_of_group(standings);
    if (table.rows.empty()) continue;
    // A column that one group needs is shown for all.
    for (std::size_t i = sliced.group_names.size(); i < all.columns.size(); ++i) {
      if (all.columns[i].audience == Audience::all)
        table.columns[i - sliced.group_names.size()].audience = Audience::all;
    }
    all.columns.clear();
    for (const std::string& name : sliced.group_names) {
      const bool taken = std::ranges::count(table.columns, name, &Column::key) > 0;
      all.columns.emplace_back(taken ? "by_" + name : name);
    }
    all.columns.insert(all.columns.end(), table.columns.begin(), table.columns.end());
    for (const Row& row : table.rows) {
      Row& prefixed = all.rows.emplace_back();
      for (const auto& value : standings.group) prefixed.push_back(group_cell(value));
      prefixed.insert(prefixed.end(), row.begin(), row.end());
    }
  }
  return all;
}

// A note that all groups have is given once.
Strings notes_of_groups(const analysis::SlicedStandings& sliced) {
  Strings notes;
  for (const Standings& standings : sliced.groups) {
    for (const std::string& note : standings.notes) {
      const bool common = std::ranges::all_of(
          sliced.groups, [&](auto& other) { return contains(other.notes, note); });
      if (common && &standings != &sliced.groups.front()) continue;
      notes.push_back(common ? note : standings.title + ": " + note);
    }
  }
  return notes;
}

analysis::Verdicts verdicts_for(const StandingsView& view) {
  using enum analysis::Verdicts;
  if (view.head_to_heads) return all_rounds;
  if (!is_for_people(view.style.format)) return none;
  return view.style.verbose ? all_rounds : answers;
}

// A person's short table has only a few earlier versions.
analysis::SlicedStandings standings_for(const db::Reader& reader,
                                        const db::StoredTournament& tournament,
                                        const StandingsView& view) {
  using enum analysis::EarlierVersions;
  const bool is_short = verdicts_for(view) == analysis::Verdicts::answers;
  analysis::SlicedStandings sliced = analysis::standings_of(
      reader, tournament, view.slice, verdicts_for(view), is_short ? if_few : all);
  if (!is_short) return sliced;
  for (Standings& standings : sliced.groups) {
    standings.head_to_heads.clear();  // They refer to rows by their place.
    standings.cycles.clear();
    const std::size_t left_out = standings.earlier_left_out + drop_oldest_versions(standings.rows);
    if (left_out > 0) standings.notes.push_back(left_out_note(left_out));
  }
  return sliced;
}

Strings sprt_lines_of(const db::Reader& reader, const db::StoredTournament& tournament) {
  constexpr int max_entrants_compared = 6;
  if (tournament.stop.rule != StopRule::sprt ||
      std::ranges::count_if(reader.entries(tournament.id), &db::StoredEntry::in_roster) >
          max_entrants_compared) {
    return {};
  }
  return sprt_lines(
      analysis::match_result_of(reader, tournament, {.max_differences = 0}).comparisons);
}

}  // namespace

void print_standings(const db::Reader& reader, const db::StoredTournament& tournament,
                     const StandingsView& view) {
  const Style& style = view.style;
  const bool plain = view.slice.empty() && !view.head_to_heads;
  if (tournament.judging && plain) return print_grades(reader, tournament, style);
  const analysis::SlicedStandings sliced = standings_for(reader, tournament, view);
  const auto table_of_group = [&](const Standings& standings) {
    return view.head_to_heads ? head_to_head_table(standings)
                              : standings_table(standings, style.verbose);
  };
  if (!is_for_people(style.format))
    return print(joined_table(sliced, table_of_group), style.format);

  Printer printer(style.format);
  const Standings& first = sliced.groups.front();
  for (const analysis::Answer& answer : first.answers) printer.answer(answer);
  if (view.with_sprt) printer.lines(sprt_lines_of(reader, tournament));
  const std::string filter =
      view.slice.where.empty() ? "" : " where " + join(view.slice.where, " and ");
  if (!view.slice.by.empty()) {
    const std::string caption = caption_of(tournament, "by " + join(sliced.group_names) + filter);
    const Table table = joined_table(sliced, table_of_group);
    table.rows.empty() ? printer.lines({caption}) : printer.table(table, caption);
    printer.lines(notes_of_groups(sliced));
  } else if (view.head_to_heads) {
    print_cross_table(printer, first);
    printer.lines(first.head_to_heads.empty()
                      ? Strings{"No two entrants met in a round. For the verdict on any two, use: "
                                "tourney compare A B"}
                      : first.notes);
  } else {
    const char* among = first.earlier_left_out > 0 ? " among the current entrants" : "";
    print_group(printer, first,
                caption_of(tournament, plural(first.rounds, "round") + among + filter),
                style.verbose);
  }
}

}  // namespace tourney::report
