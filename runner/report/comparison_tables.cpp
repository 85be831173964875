#include "report/comparison_tables.hpp"

#include <fmt/core.h>

#include <cmath>

#include "report/table_builder.hpp"
#include "report/wording.hpp"

namespace tourney {
namespace {

Cell finite_elo(const Comparison& comparison, double score) {
  const bool has_elo = comparison.footing == Footing::head_to_head && score > 0 && score < 1;
  return has_elo ? Cell(elo_of(score)) : Cell();
}

Cell sprt_cell(const Comparison& comparison) {
  if (comparison.stop.rule != StopRule::sprt) return {};
  if (comparison.decision == Decision::open) return "undecided";
  return comparison.decision == Decision::first ? "pass" : "fail";
}

const char* footing_name(Footing footing) {
  if (footing == Footing::solo) return "solo";
  return footing == Footing::head_to_head ? "head-to-head" : "common-opponent";
}

void add_performance(TableBuilder& table, const Performance& performance) {
  const auto mean = [](const Moments& moments) {
    return moments.count > 0 ? std::optional(moments.mean) : std::nullopt;
  };
  const std::optional<double> cpu_ms = mean(performance.cpu_ms);
  table.add("rounds", count_cell(performance.rounds));
  table.add({"share", "score"}, figure_cell(performance.share(), percent_text));
  table.add({"mean_score", "mean score"}, figure_cell(mean(performance.score), score_text));
  table.add("faults", Cell(performance.fault_count()).shown_as(faults_text(performance.faults)));
  table.add({"mean_cpu_ms", "CPU a round"},
            cpu_ms ? time_cell(Duration(std::llround(*cpu_ms * 1e6))) : Cell());
  table.add({"longest_move_ms", "longest move"}, time_cell(performance.longest_move));
  table.add({"memory_kib", "memory"}, memory_cell(performance.memory_kib));
}

}  // namespace

Table finding_table(const std::vector<const Comparison*>& comparisons) {
  TableBuilder table;
  for (const Comparison* each : comparisons) {
    const Comparison& comparison = *each;
    const auto& [first, second] = comparison.contenders;
    const auto [low, high] = comparison.interval;
    const double share = comparison.sample.mean();
    const Moments& difference = comparison.score_difference;
    const auto margins = comparison.repeats ? std::nullopt : mean_interval(difference);
    table.next_row();
    table.add("group", comparison.title.empty() ? Cell() : Cell(comparison.title));
    table.add_hidden("a", first.name);
    table.add_hidden("b", second.name);
    table.add("better", comparison.better ? Cell(comparison.contenders[*comparison.better].name)
                                          : Cell().shown_as("undecided"));
    table.add("rounds", count_cell(comparison.rounds));
    table.add("seeds", count_cell(comparison.sample.size()));
    table.add_hidden("footing", footing_name(comparison.footing));
    table.add({"share", first.name + "'s score"}, figure_cell(share, percent_text));
    table.add({"interval", confidence_text(comparison.stop.alpha) + " interval", Audience::people},
              comparison.repeats ? "(one game)" : range_text(comparison.interval, percent_text));
    table.add_hidden("share_low", low);
    table.add_hidden("share_high", high);
    table.add_hidden("confidence", 1 - comparison.stop.alpha);
    table.add_hidden("elo", finite_elo(comparison, share));
    table.add_hidden("elo_low", finite_elo(comparison, low));
    table.add_hidden("elo_high", finite_elo(comparison, high));
    table.add({"seeds_ahead", "ahead"}, count_cell(comparison.sample.ahead()));
    table.add({"seeds_behind", "behind"}, count_cell(comparison.sample.behind()));
    table.add({"score_difference", "mean difference"},
              difference.count > 0 ? figure_cell(difference.mean, score_text) : Cell());
    table.add_hidden("score_difference_low", margins ? Cell(margins->low) : Cell());
    table.add_hidden("score_difference_high", margins ? Cell(margins->high) : Cell());
    table.add_hidden("sprt", sprt_cell(comparison));
    table.add_hidden("llr", comparison.llr);
    table.add_hidden("distinct_games", comparison.distinct_games);
    table.add_hidden("repeats", comparison.repeats);
    table.add_hidden("sentence", sentence_of(comparison));
  }
  return table.finish();
}

Table contender_table(const Comparison& comparison) {
  TableBuilder table;
  for (const Contender& contender : comparison.contenders) {
    table.next_row();
    table.add("entrant", contender.name);
    add_performance(table, contender.overall);
  }
  return table.finish();
}

Table seat_table(const Comparison& comparison) {
  TableBuilder table;
  for (std::size_t seat = 0; seat < comparison.contenders[0].by_seat.size(); ++seat) {
    for (const Contender& contender : comparison.contenders) {
      if (contender.by_seat[seat].rounds == 0) continue;
      table.next_row();
      table.add("seat", seat);
      table.add("entrant", contender.name);
      add_performance(table, contender.by_seat[seat]);
    }
  }
  return table.finish();
}

Table difference_table(const Comparison& comparison) {
  const auto& [first, second] = comparison.contenders;
  const bool scored =
      first.overall.score.count + second.overall.score.count > 0 || comparison.by_scores;
  const auto result = [&](std::optional<double> value) {
    return value ? figure_cell(value, scored ? score_text : percent_text)
                 : Cell().shown_as("fault");
  };
  TableBuilder table;
  for (const Difference& difference : comparison.differences) {
    const std::optional<Parting>& parting = difference.parting;
    table.next_row();
    table.add({"case_index", "case"}, difference.case_index);
    table.add("seed", difference.seed);
    table.add({"result_a", first.name}, result(difference.results[0]));
    table.add({"result_b", second.name}, result(difference.results[1]));
    table.add({"round_a", first.name + "'s round"}, difference.rounds[0]);
    table.add({"round_b", second.name + "'s round"}, difference.rounds[1]);
    table.add({"parting", "they part at", Audience::people},
              parting ? Cell(fmt::format("{} {}: {} / {}", parting->seat ? "ply" : "line",
                                         parting->ply, parting->moves[0], parting->moves[1]))
                      : Cell());
    table.add_hidden("ply", parting ? Cell(parting->ply) : Cell());
    table.add_hidden("seat", parting ? Cell(parting->seat) : Cell());
    table.add_hidden("move_a", parting ? Cell(parting->moves[0]) : Cell());
    table.add_hidden("move_b", parting ? Cell(parting->moves[1]) : Cell());
  }
  return table.finish();
}

}  // namespace tourney
