#include "report/standings_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/formatting.hpp"

namespace tourney::report {
namespace {

using analysis::Standing, analysis::Standings;

Cell rank_cell(const db::StoredEntry& entry, std::optional<std::size_t> rank) {
  return entry.in_roster ? Cell(rank) : Cell().shown_as("earlier");
}

// A student who sent nothing has a failure too, but nothing failed to compile.
bool failed_to_build(const db::StoredEntry& entry) {
  return entry.failure && !entry.submission.missing;
}

void add_submission(Table& table, const Submission& submission) {
  const char* note = submission.missing ? "sent nothing" : submission.late ? "late" : "";
  table.add({"note", "", Audience::people}, text_cell(note));
  table.add_hidden("late", submission.late);
  table.add_hidden("missing", submission.missing);
}

void add_entrant(Table& table, const db::StoredEntry& entry, const std::string& name) {
  table.add("entrant", Cell(entry.version.name).shown_as(name));
  table.add_hidden("version", entry.version.number);
}

void add_estimate(Table& table, const std::string& key, const std::string& heading,
                  const std::optional<analysis::Estimate>& estimate, std::string (*text)(double),
                  bool is_shown, bool verbose) {
  const std::optional<stats::Interval> interval = estimate ? estimate->interval : std::nullopt;
  table.add({key, heading, shown_if(is_shown)},
            estimate ? number_cell(estimate->value, text) : Cell());
  table.add({key + "_interval", "95% interval", Audience::people},
            interval && is_shown && verbose ? Cell(range_text(*interval, text)) : Cell());
  table.add_hidden(key + "_low", interval ? Cell(interval->low) : Cell());
  table.add_hidden(key + "_high", interval ? Cell(interval->high) : Cell());
}

// Adds the percentage of the limit that was used.
Cell with_limit(const Cell& peak, double used, std::optional<double> limit) {
  if (!peak.shown || !limit) return peak;
  return peak.shown_as(fmt::format("{} ({:.0f}%)", *peak.shown, 100 * used / *limit));
}

Cell with_time_limit(std::optional<Duration> peak, std::optional<Duration> limit) {
  if (!peak || !limit || peak == Duration{}) return peak_cell(peak);
  return with_limit(time_cell(peak), to_ms(*peak), to_ms(*limit));
}

}  // namespace

Table standings_table(const Standings& standings, bool verbose) {
  auto scores = standings.stages.scores;
  const auto if_any = [&](const auto& count) {
    return shown_if(std::ranges::any_of(standings.rows, count));
  };
  // An entrant that fills several seats would seem to lose, when it only lost to itself.
  const bool counts_seats = std::ranges::any_of(standings.rows, &Standing::meets_itself);
  const Audience outcomes = shown_if(!counts_seats);
  const Audience draws = counts_seats ? outcomes : if_any(&Standing::draws);
  const Audience faults = if_any(&Standing::fault_count);
  const std::optional<Objective> objective = standings.objective;
  const bool shows_elo =
      standings.is_ranked_by_elo || standings.anchor || (standings.rows.size() > 2 && !objective);
  const bool is_share = objective == Objective::relative || objective == Objective::wins;
  Table table;
  for (const Standing& row : standings.rows) {
    table.next_row();
    table.add({"rank", "#"}, failed_to_build(row.entry) && row.entry.in_roster
                                 ? Cell(row.rank).shown_as("CE")
                                 : rank_cell(row.entry, row.rank));
    add_entrant(table, row.entry, row.name);
    if (!scores.empty() && !standings.stages.is_bracket) {
      const analysis::StageScore& score = scores[row.entry.version.id];
      table.add("points", number_cell(score.points, score_text));
      table.add({"buchholz", "Buchholz"}, number_cell(score.buchholz, score_text));
    }
    table.add({"rounds", counts_seats ? "seats taken" : ""}, count_cell(row.rounds));
    const auto outcome_cell = [&](std::uint64_t count) {
      return row.share ? count_cell(count) : Cell();
    };
    table.add({"wins", "", outcomes}, outcome_cell(row.wins));
    table.add({"draws", "", draws}, outcome_cell(row.draws));
    table.add({"losses", "", outcomes}, outcome_cell(row.losses));
    table.add({"faults", "", faults}, faults_cell(row.faults));
    add_estimate(table, "share", "score", row.share, percent_text, true, verbose);
    add_estimate(table, "elo", "Elo", row.elo, elo_text, verbose || shows_elo, verbose);
    table.add(
        {"ranked_by", objective ? analysis::objective_title(*objective) : "", Audience::people},
        row.objective_score
            ? number_cell(row.objective_score->value, is_share ? percent_text : score_text)
            : Cell());
    // The objective's mean counts a fault as the worst score. This one has the scores as stored.
    add_estimate(table, "mean_score", objective == Objective::mean ? "as stored" : "mean score",
                 row.mean_score, score_text, verbose || objective != Objective::mean, verbose);
    const Cell worst = number_cell(row.worst_score, score_text);
    table.add({"worst_score", "worst"},
              objective && row.fault_count() > 0 ? worst.shown_as("fault") : worst);
    table.add({"relative_score", "of best",
               shown_if(standings.rows.size() > 1 && objective != Objective::relative)},
              number_cell(row.relative_score, percent_text));
    table.add_hidden("current", row.entry.in_roster);
    table.add_hidden("repeats", row.repeats_one_game);
    table.add_hidden("verdict", failed_to_build(row.entry) ? Cell("CE") : Cell());
    table.add_hidden("mean_cpu_ms", row.mean_cpu_ms);
    table.add_hidden("longest_move_ms", time_cell(row.peaks.move));
    table.add_hidden("memory_kib", row.peaks.memory_kib);
    table.add("label", text_cell(row.entry.version.label));
    table.add_hidden("objective_score",
                     row.objective_score ? Cell(row.objective_score->value) : Cell());
    add_submission(table, row.entry.submission);
  }
  return table;
}

Table head_to_head_table(const Standings& standings) {
  Table table;
  for (const analysis::HeadToHead& stored : standings.head_to_heads) {
    for (const analysis::HeadToHead& pair : {stored, stored.reversed()}) {
      const Standing& opponent = standings.rows[pair.column];
      table.next_row();
      add_entrant(table, standings.rows[pair.row].entry, standings.rows[pair.row].name);
      table.add("opponent", Cell(opponent.entry.version.name).shown_as(opponent.name));
      table.add_hidden("opponent_version", opponent.entry.version.number);
      table.add("wins", count_cell(pair.wins));
      table.add("draws", count_cell(pair.draws));
      table.add("losses", count_cell(pair.losses));
      table.add({"share", "score"}, number_cell(pair.share(), percent_text));
      table.add_hidden("p", pair.verdict.p);
      const std::optional<std::size_t> better = pair.verdict.better;
      table.add("better", better ? Cell(standings.rows[better == 0U ? pair.row : pair.column].name)
                                 : Cell().shown_as("undecided"));
    }
  }
  return table;
}

Table grade_table(const std::vector<analysis::Grade>& grades) {
  const bool differs_from_mean = std::ranges::any_of(grades, [](const analysis::Grade& grade) {
    return grade.objective_score && grade.objective_score != grade.mean_score;
  });
  Table table;
  for (const analysis::Grade& grade : grades) {
    table.next_row();
    table.add({"rank", "#"}, rank_cell(grade.entry, grade.rank));
    add_entrant(table, grade.entry, grade.name);
    const Verdict verdict = grade.outcome.verdict();
    const bool unfinished = verdict == Verdict::ok && !grade.is_accepted();
    const Cell code = grade.entry.submission.missing ? Cell() : Cell(contest_code(verdict));
    table.add("verdict", unfinished ? Cell().shown_as("unfinished") : code);
    table.add(
        {"tests_passed", "passed"},
        Cell(grade.tests_passed).shown_as(fmt::format("{}/{}", grade.tests_passed, grade.tests)));
    table.add_hidden("tests", grade.tests);
    table.add({"first_failure", "first failure"},
              grade.failed_test
                  ? Cell(grade.failed_test).shown_as(fmt::format("test {}", *grade.failed_test))
                  : Cell());
    table.add({"cpu_ms", "time"}, time_cell(grade.outcome.peaks.process));
    table.add({"memory_kib", "memory"}, memory_cell(grade.outcome.peaks.memory_kib));
    table.add({"mean_score", "mean score"}, number_cell(grade.mean_score, score_text));
    table.add({"source_chars", "characters"}, grade.entry.version.source_chars);
    table.add({"source_bytes", "bytes"}, grade.entry.version.source_bytes);
    table.add_hidden("current", grade.entry.in_roster);
    table.add_hidden("round_id", grade.outcome.failed_round);
    table.add_hidden("reason", text_cell(grade.outcome.reason()));
    table.add("label", text_cell(grade.entry.version.label));
    table.add({"objective_score", "ranked by", shown_if(differs_from_mean)},
              number_cell(grade.objective_score, score_text));
    add_submission(table, grade.entry.submission);
  }
  return table;
}

Table cross_table(const Standings& standings) {
  Table table{{{"entrant", "score of"}}};
  for (const Standing& row : standings.rows) {
    table.columns.emplace_back(row.name);
    table.rows.emplace_back(standings.rows.size() + 1).front() = row.name;
  }
  for (const analysis::HeadToHead& stored : standings.head_to_heads) {
    for (const analysis::HeadToHead& pair : {stored, stored.reversed()}) {
      table.rows[pair.row][pair.column + 1] =
          Cell(pair.share())
              .shown_as((pair.verdict.better ? "*" : "") + percent_text(pair.share()));
    }
  }
  std::erase_if(table.rows, [](const Row& row) {
    return std::ranges::none_of(row, [](const Cell& cell) { return cell.shown.has_value(); });
  });
  return table;
}

Table stage_table(const Standings& standings) {
  std::map<std::int64_t, std::string> names;
  for (const Standing& row : standings.rows) names[row.entry.version.id] = row.name;
  Table table{{"stage", "entrant", "points", "opponent", "winner"}};
  std::size_t number = 0;
  for (const analysis::StageResult& stage : standings.stages.stages) {
    ++number;
    for (const analysis::StageDuel& duel : stage.duels) {
      const bool by_seed = duel.winner && duel.first_points == duel.second_points;
      table.rows.push_back(
          {number, names[duel.first], fmt::format("{} - {}", duel.first_points, duel.second_points),
           names[duel.second],
           duel.winner ? Cell(names[*duel.winner] + (by_seed ? " (higher seed)" : "")) : Cell()});
    }
    for (const auto id : stage.byes) table.rows.push_back({number, names[id], "bye", {}, {}});
  }
  return table;
}

Table loss_table(const Standings& standings) {
  Table table;
  for (const Standing& row : standings.rows) {
    if (row.rounds == 0) continue;
    const Limits& limits = row.entry.limits;
    const analysis::Peaks& peaks = row.peaks;
    table.next_row();
    table.add("entrant", row.name);
    table.add("lost in play", row.share
                                  ? count_cell(row.losses - std::min(row.losses, row.fault_count()))
                                  : Cell());
    table.add("faults", row.faults.empty() ? Cell() : faults_cell(row.faults));
    table.add("first faulted round", row.fault_round);
    table.add("longest move", with_time_limit(peaks.move, limits.move_limit()));
    table.add("longest round", with_time_limit(peaks.round, limits.round_time));
    table.add("longest batch",
              limits.batch_time ? with_time_limit(peaks.process, limits.batch_time) : Cell());
    table.add("memory", with_limit(memory_cell(peaks.memory_kib),
                                   peaks.memory_kib.value_or(0) * kib, limits.memory_limit()));
  }
  return table;
}

}  // namespace tourney::report
