#include "report/comparison_tables.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analysis/answer.hpp"
#include "report/formatting.hpp"

namespace tourney::report {
namespace {

using analysis::Comparison, analysis::ComparisonKind;

Cell finite_elo(const Comparison& comparison, double score) {
  const bool has_elo = comparison.kind == ComparisonKind::head_to_head && score > 0 && score < 1;
  return has_elo ? Cell(stats::elo_of(score)) : Cell();
}

Cell sprt_cell(const Comparison& comparison) {
  static const Strings names{"undecided", "pass", "fail"};
  return comparison.sprt ? Cell(names.at(static_cast<std::size_t>(comparison.sprt_result())))
                         : Cell();
}

Cell name_cell(const Comparison& comparison, std::optional<std::size_t> side) {
  return side ? Cell(comparison.names[*side]) : Cell();
}

void add_objective(Table& table, const Comparison& comparison) {
  const bool is_used = comparison.verdict.by_objective && comparison.evidence.rounds > 0;
  const Objective objective = comparison.rule.objective;
  const auto text = objective == Objective::relative ? percent_text : score_text;
  const std::string title = analysis::objective_title(objective);
  table.add_hidden("objective", objective_names.at(static_cast<std::size_t>(objective)));
  table.add({"objective_a", "its " + title},
            is_used ? number_cell(comparison.objective_score(0), text) : Cell());
  table.add({"objective_b", "the other's"},
            is_used ? number_cell(comparison.objective_score(1), text) : Cell());
  const analysis::Estimate lead = is_used ? comparison.estimate(0) : analysis::Estimate{};
  table.add_hidden("lead", is_used ? Cell(lead.value) : Cell());
  table.add_hidden("lead_low", lead.interval ? Cell(lead.interval->low) : Cell());
  table.add_hidden("lead_high", lead.interval ? Cell(lead.interval->high) : Cell());
  table.add_hidden("strict", !is_used || comparison.rule.strict);
  table.add_hidden(
      "undoing_failure_rate",
      is_used && comparison.verdict.better
          ? Cell(objective_result(comparison.evidence, comparison.rule).undoing_failure_rate())
          : Cell());
  table.add_hidden("scored_more", name_cell(comparison, comparison.ahead()));
}

const char* kind_name(ComparisonKind kind) {
  if (kind == ComparisonKind::solo) return "solo";
  return kind == ComparisonKind::head_to_head ? "head-to-head" : "common-opponent";
}

void add_performance(Table& table, const analysis::Performance& performance, bool has_faults,
                     bool shows_mean) {
  const auto mean = [](const stats::Moments& moments) {
    return moments.count > 0 ? std::optional(moments.mean) : std::nullopt;
  };
  const std::optional<double> cpu_ms = mean(performance.cpu_ms);
  table.add("rounds", count_cell(performance.rounds));
  table.add({"share", "score"}, number_cell(performance.share(), percent_text));
  table.add({"mean_score", "mean score", shown_if(shows_mean)},
            number_cell(mean(performance.score), score_text));
  table.add({"faults", "", shown_if(has_faults)}, faults_cell(performance.faults));
  table.add({"mean_cpu_ms", "CPU a round"},
            cpu_ms ? time_cell(Duration(std::llround(*cpu_ms * 1e6))) : Cell());
  table.add({"longest_move_ms", "longest move"}, peak_cell(performance.peaks.move));
  table.add({"memory_kib", "memory"}, memory_cell(performance.peaks.memory_kib));
}

bool has_faults(const Comparison& comparison) {
  return !comparison.entrants[0].overall.faults.empty() ||
         !comparison.entrants[1].overall.faults.empty();
}

}  // namespace

Table summary_table(const std::vector<Comparison>& comparisons) {
  Table table;
  for (const Comparison& comparison : comparisons) {
    const stats::Sample& sample = comparison.evidence.sample;
    const stats::VerdictRule& rule = comparison.rule;
    const auto [low, high] = comparison.repeats_one_game
                                 ? stats::Interval{0, 1}
                                 : betting_interval(sample, rule.alpha(), rule.version);
    const double share = sample.mean();
    const analysis::Answer answer = analysis::answer_for_pair(comparison);
    const stats::Moments& difference = comparison.score_difference;
    const auto interval =
        comparison.repeats_one_game ? std::nullopt : stats::mean_interval(difference);
    table.next_row();
    table.add("group", text_cell(comparison.title));
    table.add({"a", "entrant"}, comparison.names[0]);
    table.add({"b", "other"}, comparison.names[1]);
    table.add("better", answer.best ? Cell(answer.best) : Cell().shown_as("undecided"));
    table.add("rounds", count_cell(comparison.evidence.rounds));
    table.add_hidden("seeds", sample.size());
    table.add_hidden("footing", kind_name(comparison.kind));
    const bool is_apart = comparison.kind != ComparisonKind::head_to_head;
    table.add(
        {"share", is_apart ? "its share" : "its score", shown_if(!comparison.verdict.by_objective)},
        number_cell(share, percent_text));
    table.add_hidden("share_low", low);
    table.add_hidden("share_high", high);
    table.add_hidden("confidence", 1 - rule.alpha());
    table.add_hidden("elo", finite_elo(comparison, share));
    table.add_hidden("elo_low", finite_elo(comparison, low));
    table.add_hidden("elo_high", finite_elo(comparison, high));
    table.add_hidden("seeds_ahead", sample.ahead());
    table.add_hidden("seeds_behind", sample.behind());
    table.add_hidden("score_difference", difference.count > 0 ? Cell(difference.mean) : Cell());
    table.add_hidden("score_difference_low", interval ? Cell(interval->low) : Cell());
    table.add_hidden("score_difference_high", interval ? Cell(interval->high) : Cell());
    table.add_hidden("sprt", sprt_cell(comparison));
    const std::optional<StopSettings>& sprt = comparison.sprt;
    table.add_hidden("llr", sprt && !comparison.repeats_one_game
                                ? Cell(gsprt_llr(sample, sprt->elo0, sprt->elo1, sprt->model))
                                : Cell());
    table.add_hidden("distinct_games", comparison.distinct_games);
    table.add_hidden("repeats", comparison.repeats_one_game);
    table.add_hidden("sentence", answer.sentence);
    table.add_hidden("detail", text_cell(answer.detail));
    table.add_hidden("sprt_sentence", text_cell(comparison.sprt_sentence()));
    table.add_hidden("p", comparison.verdict.p);
    add_objective(table, comparison);
    table.add_hidden(
        "sprt_model",
        sprt ? Cell(sprt_model_names.at(static_cast<std::size_t>(sprt->model))) : Cell());
    table.add_hidden("pair_counts", text_cell(comparison.pair_counts()));
    const std::optional<double> normalized_elo = comparison.normalized_elo();
    table.add_hidden("normalized_elo", normalized_elo ? Cell(*normalized_elo) : Cell());
  }
  return table;
}

Table entrant_table(const Comparison& comparison) {
  Table table;
  for (const std::size_t side : {0, 1}) {
    table.next_row();
    table.add("entrant", comparison.names[side]);
    // The stored mean leaves out the faults, so beside an objective it would be a second answer.
    const bool by_objective = comparison.verdict.by_objective;
    const Objective objective = comparison.rule.objective;
    const stats::Sample& sample = comparison.evidence.sample;
    Cell ranked_by;
    if (by_objective) {
      ranked_by = number_cell(comparison.objective_score(side),
                              objective == Objective::relative ? percent_text : score_text);
    } else if (comparison.by_scores) {
      ranked_by = count_cell(side == 0 ? sample.ahead() : sample.behind());
    }
    table.add({"ranked_by", by_objective ? analysis::objective_title(objective) : "seeds won",
               Audience::people},
              ranked_by);
    add_performance(table, comparison.entrants[side].overall, has_faults(comparison),
                    !by_objective);
  }
  return table;
}

Table seat_table(const Comparison& comparison) {
  Table table;
  for (std::size_t seat = 0; seat < comparison.entrants[0].by_seat.size(); ++seat) {
    for (const std::size_t side : {0, 1}) {
      const analysis::Performance& performance = comparison.entrants[side].by_seat[seat];
      if (performance.rounds == 0) continue;
      table.next_row();
      table.add("seat", seat);
      table.add("entrant", comparison.names[side]);
      add_performance(table, performance, has_faults(comparison), true);
    }
  }
  return table;
}

Table difference_table(const Comparison& comparison) {
  const auto& [first, second] = comparison.names;
  const bool scored = comparison.rule.payoff != Payoff::ranks || comparison.by_scores;
  const auto result = [&](std::optional<double> value) {
    return value ? number_cell(value, scored ? score_text : percent_text)
                 : Cell().shown_as("fault");
  };
  Table table;
  for (const analysis::SeedDifference& difference : comparison.differences) {
    const std::optional<analysis::FirstDivergence>& where = difference.divergence;
    table.next_row();
    const Cell index = difference.case_index;
    table.add({"case_index", "case"},
              difference.case_name.empty() ? index : index.shown_as(difference.case_name));
    table.add_hidden("seed", difference.seed);
    table.add({"result_a", first}, result(difference.results[0]));
    table.add({"result_b", second}, result(difference.results[1]));
    table.add({"round_a", first + "'s round"}, difference.rounds[0]);
    table.add({"round_b", second + "'s round"}, difference.rounds[1]);
    table.add({"parting", "they part at", Audience::people},
              where ? Cell(fmt::format("{} {}: {} / {}", where->seat ? "ply" : "line", where->ply,
                                       where->moves[0], where->moves[1]))
                    : Cell());
    table.add_hidden("ply", where ? Cell(where->ply) : Cell());
    table.add_hidden("seat", where ? Cell(where->seat) : Cell());
    table.add_hidden("move_a", where ? Cell(where->moves[0]) : Cell());
    table.add_hidden("move_b", where ? Cell(where->moves[1]) : Cell());
    table.add_hidden("case_name", text_cell(difference.case_name));
  }
  return table;
}

}  // namespace tourney::report
