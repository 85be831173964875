// The "highlights" response: how a comparison's evidence grew, rounds to watch, and sample faults.
#include "analysis/highlights.hpp"

#include <fmt/format.h>

#include "analysis/answer.hpp"
#include "core/text.hpp"
#include "stats/sequential.hpp"
#include "web/responses.hpp"

namespace tourney::web {
namespace {

constexpr std::size_t max_listed_faults = 48;

Json trend_json(const std::string& title, const char* unit, const Json& levels,
                const std::string& label, Json points) {
  return {{"title", title},
          {"unit", unit},
          {"across", "Rounds"},
          {"levels", levels},
          {"series", Json::array({{{"label", label}, {"points", std::move(points)}}})}};
}

Json point_json(std::uint64_t rounds, double value, const stats::Interval& interval) {
  return {{"x", rounds}, {"value", value}, {"low", interval.low}, {"high", interval.high}};
}

// Plots the figure that the finding's sentence gives, for the entrant that it is about.
Json evidence_json(const analysis::FeaturedComparison& featured) {
  using enum analysis::Figure;
  const auto& [finding, comparison] = featured;
  const std::size_t side = finding.subject();
  const analysis::Figure figure = finding.figure();
  // A mean has no useful interval at first, and that would flatten the rest of the plot.
  const bool skips_start =
      finding.verdict.by_objective && comparison.evidence.seeds() >= 2 * stats::min_quick_values;
  Json points = Json::array();
  analysis::Finding earlier = finding;
  for (const stats::PairEvidence& evidence : comparison.history) {
    if (skips_start && evidence.seeds() < stats::min_quick_values) continue;
    earlier.evidence = evidence;
    const auto [value, interval] = earlier.estimate(side);
    points.push_back(
        point_json(evidence.rounds, value, interval.value_or(stats::Interval{value, value})));
  }
  const bool is_share = figure == share_of_points || figure == share_of_seeds;
  const std::string title = figure == share_of_points  ? "Score"
                            : figure == share_of_seeds ? "Seeds won"
                                                       : "Lead";
  const std::string label = fmt::format("{} {} {}", finding.names[side],
                                        is_share ? "against" : "over", finding.names[1 - side]);
  std::string note = fmt::format(
      "The band holds the true figure with {}, however often you look. The answer is "
      "known when the band is clear of the line.",
      analysis::confidence_words(finding.rule));
  if (comparison.evidence.rounds < finding.evidence.rounds)
    note += " The plot has the first " + plural(comparison.evidence.rounds, "round") + ".";
  const analysis::Answer answer = analysis::answer_for_pair(finding);
  return {{"title", "How the evidence grew: " + label},
          {"lines", Strings{answer.sentence, answer.detail}},
          {"trend", trend_json(title, figure == lead_in_score ? "number" : "share",
                               Json::array({is_share ? 0.5 : 0}), label, std::move(points))},
          {"note", note}};
}

Json sprt_json(const analysis::Comparison& comparison) {
  const StopSettings stop = comparison.sprt.value_or(StopSettings{});
  Json points = Json::array();
  for (const stats::PairEvidence& evidence : comparison.history) {
    const double llr = stats::gsprt_llr(evidence.sample, stop.elo0, stop.elo1, stop.model);
    points.push_back(point_json(evidence.rounds, llr, {llr, llr}));
  }
  const stats::Interval bounds = stats::sprt_bounds(stop.alpha, stop.beta);
  const std::string sentence =
      comparison.is_partial
          ? "The SPRT on the first " + plural(comparison.evidence.rounds, "round") + "."
          : comparison.sprt_sentence();
  const std::string label = comparison.names[0] + " against " + comparison.names[1];
  const std::string settings = comparison.title.empty() ? "" : " (" + comparison.title + ")";
  return {{"title", "SPRT: " + label + settings},
          {"lines", Strings{sentence}},
          {"trend", trend_json("Log-likelihood ratio", "number",
                               Json::array({bounds.low, bounds.high}), label, std::move(points))},
          {"note", "The test passes at the upper line and fails at the lower."}};
}

Json evidence_list(const analysis::FeaturedComparisons& featured) {
  constexpr std::size_t max_plots = 8;
  Json list = Json::array();
  for (const analysis::FeaturedComparison& pair : featured.pairs) {
    if (pair.comparison.history.size() > 1 && !pair.finding.repeats_one_game)
      list.push_back(evidence_json(pair));
  }
  for (const analysis::Comparison& comparison : featured.sprts) {
    if (list.size() < max_plots && !comparison.history.empty())
      list.push_back(sprt_json(comparison));
  }
  return list;
}

std::string caption_of(const analysis::Highlight& highlight) {
  using enum analysis::Highlight::Reason;
  const auto& [reason, name, round_ids, other_name, verdict, losses, seat] = highlight;
  if (reason == difference) return fmt::format("Where {} and {} differ most", name, other_name);
  if (reason == fault) return fmt::format("{}: {}", name, meaning_of(verdict));
  if (reason == example) return "A typical round of " + name;
  if (losses == 1) return name + "'s only loss";
  return fmt::format("One of {}'s {} losses", name, with_commas(losses));
}

// The sampled faults, and then the entrants that failed to compile.
Json fault_list(const analysis::Roster& roster, const std::vector<db::StoredFault>& faults) {
  Json list = Json::array();
  const auto add = [&](const SeatRow& seat, std::int64_t version, const Json& round) {
    list.emplace_back(fault_json(seat))
        .update({{"label", roster.name_of(version)}, {"round", round}});
  };
  for (const db::StoredFault& fault : faults) add(fault.seat, fault.version, fault.round_id);
  for (const db::StoredEntry& entry : roster.entries()) {
    if (!entry.failure || list.size() >= max_listed_faults) continue;
    const Evidence messages{.output = *entry.failure};
    add({.verdict = Verdict::ce, .evidence = messages}, entry.version.id, nullptr);
  }
  return list;
}

}  // namespace

Json highlights_response(const TournamentReader& source, std::uint64_t max_rounds_read) {
  const analysis::Highlights highlights = analysis::highlights_of(source, max_rounds_read);
  Json picks = Json::array();
  for (const analysis::Highlight& highlight : highlights.rounds) {
    Json rounds = Json::array();
    for (const std::int64_t id : highlight.round_ids) {
      const db::StoredRound stored = source.reader.round(id);
      rounds.push_back(summary_json(source.summary(stored.pairing, stored.round)));
    }
    picks.push_back({{"why", caption_of(highlight)},
                     {"rounds", std::move(rounds)},
                     {"seat", highlight.seat ? Json(*highlight.seat) : Json()}});
  }
  Json faults = fault_list(source.roster, highlights.faults);
  const auto failed_builds = std::ranges::count_if(
      source.roster.entries(), [](const auto& entry) { return entry.failure.has_value(); });
  return {{"evidence", evidence_list(highlights.comparisons)},
          {"picks", std::move(picks)},
          {"faults_left_out", highlights.fault_count + failed_builds - faults.size()},
          {"faults", std::move(faults)}};
}

}  // namespace tourney::web
