// The "index" and "overview" responses: the list of tournaments, and one tournament's heading,
// tables and plots.
#include <algorithm>
#include <set>

#include "analysis/grades.hpp"
#include "analysis/histogram.hpp"
#include "core/text.hpp"
#include "report/standings_tables.hpp"
#include "schedule/duels.hpp"
#include "schedule/format.hpp"
#include "web/overview_sections.hpp"
#include "web/responses.hpp"

namespace tourney::web {
namespace {

constexpr std::size_t max_table_rows = 500;
constexpr std::size_t max_notes = 20;
constexpr std::size_t max_text_bytes = 1000;

std::string clock_text(const TimeControl& clock) {
  std::string text = "clock " + duration_text(clock.bank);
  if (clock.moves != 0) text += " for " + plural(clock.moves, "move");
  return clock.increment == Duration{} ? text : text + " + " + duration_text(clock.increment);
}

// The pairings of later stages are not stored yet.
std::uint64_t pairings_in_all_stages(const TournamentReader& source) {
  const db::StoredTournament& stored = source.tournament;
  const auto entrants = std::ranges::count_if(source.roster.entries(),
                                              [](const auto& entry) { return !entry.failure; });
  Tournament tournament{.format = stored.format, .settings = stored.settings};
  if (stored.stages)
    tournament.stages =
        std::min<std::uint32_t>(*stored.stages, schedule::max_swiss_stages(entrants));
  return schedule::count_pairings(tournament, entrants);
}

Json answer_json(const analysis::Answer& answer) {
  Strings details = answer.cautions;
  if (!answer.detail.empty()) details.insert(details.begin(), answer.detail);
  return {
      {"sentence", answer.sentence}, {"details", details}, {"is_decided", answer.best.has_value()}};
}

Json heading_json(const TournamentReader& source, const std::optional<db::StoredTuning>& tuning) {
  const db::StoredTournament& tournament = source.tournament;
  std::uint64_t pairings = 0;
  std::uint64_t rounds = 0;
  std::uint64_t planned = 0;
  source.reader.scan_pairings(tournament.id, {.metrics = false},
                              [&](const db::StoredPairing& pairing) {
                                ++pairings;
                                rounds += pairing.totals.rounds;
                                planned += pairing.cases * pairing.rotations;
                              });
  if (tuning) {
    rounds += tuning->trial_rounds;
    planned = tuning->budget;
  } else if (tournament.is_ladder()) {
    planned = tournament.rounds + tournament.added_rounds.value_or(0);
  } else if (tournament.staged && pairings > 0) {
    planned = planned * pairings_in_all_stages(source) / pairings;
  }
  Strings facts{tournament.label, tournament.game.name, tournament.format};
  if (tournament.settings.size() == 1) {
    facts.push_back(keep_start(to_text(tournament.settings[0]), max_text_bytes));
  }
  if (const auto& clock = tournament.limits.time_control) facts.push_back(clock_text(*clock));
  facts.push_back(tournament.seed ? "seed " + std::to_string(*tournament.seed) : "secret seed");
  if (!tournament.shard.empty()) facts.push_back("shard " + tournament.shard);
  std::erase(facts, "");
  return {{"name", keep_start(tournament.name, max_text_bytes)},
          {"facts", facts},
          {"state", tournament.out_of_time ? "time is up" : tournament.state},
          {"rounds", rounds},
          {"planned", planned}};
}

// A histogram shows only the best entrants that have values, so only their pairings are kept.
std::vector<db::StoredPairing> pairings_for_histograms(const TournamentReader& source,
                                                       const analysis::Standings& standings) {
  std::set<std::int64_t> shown;
  std::size_t played = 0;
  std::size_t scored = 0;
  std::size_t timed = 0;
  for (const analysis::Standing& row : standings.rows) {
    const auto takes = [](bool has_values, std::size_t& count) {
      return has_values && ++count <= analysis::max_histogram_series;
    };
    if (takes(row.rounds > 0, played)) shown.insert(row.entry.version.id);
    if (takes(row.mean_score.has_value(), scored)) shown.insert(row.entry.version.id);
    if (takes(row.peaks.move.has_value(), timed)) shown.insert(row.entry.version.id);
  }
  const auto has_shown = [&](const std::vector<std::int64_t>& lineup) {
    return std::ranges::find_first_of(lineup, shown) != lineup.end();
  };
  std::vector<std::int64_t> ids;
  source.reader.scan_pairings(source.tournament.id, {has_shown, false},
                              [&](const db::StoredPairing& pairing) { ids.push_back(pairing.id); });
  return transformed(ids, [&](std::int64_t id) { return source.reader.pairing(id); });
}

}  // namespace

Json index_response(const Site& site, const std::vector<db::StoredTournament>& tournaments,
                    std::int64_t first) {
  Json list = Json::array();
  for (auto each = tournaments.rbegin(); each != tournaments.rend(); ++each) {
    list.push_back({{"id", each->id},
                    {"name", keep_start(each->name, max_text_bytes)},
                    {"label", each->label}});
  }
  return {{"tournaments", std::move(list)},
          {"first", first},
          {"db_option", site.is_database_given ? " --db " + shell_quote(site.database) : ""}};
}

Json overview_response(const TournamentReader& source) {
  const db::StoredTournament& tournament = source.tournament;
  const analysis::Standings standings = analysis::standings_of(
      source.reader, tournament,
      tournament.judging ? analysis::Verdicts::none : analysis::Verdicts::all_pairs);
  const bool is_judged = tournament.judging.has_value();
  const report::Table table =
      is_judged ? report::grade_table(analysis::grades_of(source.reader, tournament))
                : report::standings_table(standings, false);
  const bool has_limits_to_show = std::ranges::any_of(
      standings.rows,
      [](const analysis::Standing& row) { return row.fault_count() > 0 || row.peaks.memory_kib; });
  Json notes = Json::array();
  for (const std::string& note : standings.notes) {
    if (!is_judged && notes.size() < max_notes) notes.push_back(keep_start(note, max_text_bytes));
  }
  const std::vector<db::StoredPairing> pairings = pairings_for_histograms(source, standings);
  using enum analysis::HistogramKind;
  const auto histogram = [&](auto kind, const char* title, const char* unit, const char* note) {
    return histogram_plot(analysis::histogram_of(kind, standings, pairings), title, unit, note);
  };
  const char* score_note = tournament.payoff == Payoff::low_score    ? "Lower is better."
                           : tournament.payoff == Payoff::high_score ? "Higher is better."
                                                                     : "";
  const auto tuning = db::find_tuning(source.reader.connection(), tournament.id);
  const bool is_untested = tuning && pairings.empty();
  return {
      {"heading", heading_json(source, tuning)},
      {"answers", is_untested ? Json::array() : Json(transformed(standings.answers, answer_json))},
      {"tuning", tuning ? tuning_section(*tuning) : Json()},
      {"standings", is_untested ? Json()
                                : Json{{"sheet", table_json(table, max_table_rows)},
                                       {"notes", std::move(notes)},
                                       {"methods", is_judged ? Strings() : standings.methods}}},
      {"losses",
       has_limits_to_show ? table_json(report::loss_table(standings), max_table_rows) : Json()},
      {"ranges", is_judged ? Json() : intervals_plot(standings)},
      {"cross", is_judged ? Json() : cross_table(standings)},
      {"stages", stage_diagram(source.roster, standings.stages)},
      {"versions", versions_plot(standings)},
      {"scores", histogram(score, "Score", "number", score_note)},
      {"lengths", tournament.payoff == Payoff::ranks
                      ? histogram(plies, "Moves in a round", "number", "All seats' moves count.")
                      : Json()},
      {"move_times", histogram(longest_move_ms, "Longest move of a round", "ms",
                               "Of entrants in a process of their own.")}};
}

}  // namespace tourney::web
