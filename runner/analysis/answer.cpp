#include "analysis/answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/number_text.hpp"
#include "analysis/roster.hpp"
#include "analysis/short_list.hpp"
#include "core/text.hpp"
#include "stats/objective_value.hpp"

namespace tourney::analysis {
namespace {

// A bound very near 0 or 1 means an open end, and its Elo would be only noise.
bool has_finite_elo(double score) { return score > 1e-9 && score < 1 - 1e-9; }
std::string score_as_elo(double score) { return elo_text(stats::elo_of(score)); }
std::string three_digits(double value) {
  return std::abs(value) < 100 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}
std::string short_percent_text(double share) { return three_digits(100 * share) + "%"; }

// Words for a Finding, as its subject sees it.
class Wording {
 public:
  explicit Wording(const Finding& finding)
      : finding_(finding),
        side_(finding.subject()),
        own_(finding.names[side_]),
        other_(finding.names[1 - side_]),
        figure_(finding.figure()),
        estimate_(finding.estimate(side_)) {}

  Answer answer() const {
    Answer answer{.cautions = cautions(), .finding = finding_};
    if (finding_.verdict.better) answer.best = own_;
    if (finding_.evidence.rounds == 0) {
      answer.sentence = "Undecided: there are no rounds to compare.";
    } else if (finding_.fixed_inputs != 0 &&
               (finding_.verdict.by_objective || finding_.by_scores)) {
      answer.sentence = inputs_sentence();
      answer.detail = answer.best ? fmt::format(
                                        "The lead is clear enough to say that {} is better than {} "
                                        "on other such inputs too.",
                                        own_, other_)
                                  : "It is undecided which is better on other such inputs.";
    } else if (answer.best) {
      answer.sentence =
          fmt::format("{} is better than {}: {}, {}.", own_, other_, result("it"), length());
      answer.detail = interval_sentence();
    } else {
      answer.sentence = fmt::format("Undecided between {} and {} after {}{}: {}.", own_, other_,
                                    finding_.is_partial ? "the first " : "",
                                    plural(finding_.evidence.rounds, "round"), why_undecided());
      answer.detail = fmt::format("So far, {}.", result(own_));
    }
    return answer;
  }

 private:
  bool is_low() const {
    return stats::direction_of(finding_.rule.objective, finding_.rule.payoff) < 0;
  }

  std::string length() const {
    const bool in_rounds = finding_.kind == ComparisonKind::head_to_head;
    return fmt::format("{} {}{}", in_rounds ? "in" : "on", finding_.is_partial ? "the first " : "",
                       in_rounds ? plural(finding_.evidence.rounds, "round")
                                 : plural(finding_.evidence.seeds(), "seed"));
  }

  // "its mean score is 1049.5 and old's is 935.2", with enough digits to show a difference.
  std::string both_objective_scores(const std::string& whose) const {
    const double own = finding_.objective_score(side_);
    const double other = finding_.objective_score(1 - side_);
    const bool is_share = finding_.rule.objective == Objective::relative;
    const auto text = [&](double value, int more_digits) {
      if (more_digits == 0) return is_share ? percent_text(value) : score_text(value);
      return fmt::format("{:.{}f}{}", is_share ? 100 * value : value, more_digits,
                         is_share ? "%" : "");
    };
    int digits = 0;
    while (finding_.ahead() && text(own, digits) == text(other, digits) && digits < 9) ++digits;
    return fmt::format("{} {} is {} and {}'s is {}{}", whose,
                       objective_title(finding_.rule.objective), text(own, digits), other_,
                       text(other, digits), is_low() ? " (lower is better)" : "");
  }

  // `who` is the subject's name, or "it".
  std::string result(const std::string& who) const {
    const stats::PairEvidence& evidence = finding_.evidence;
    const std::string against =
        finding_.opponents.empty() ? "" : "against " + short_list(finding_.opponents) + ", ";
    if (finding_.verdict.by_objective) {
      return against + both_objective_scores(who == own_ ? own_ + "'s" : "its");
    }
    if (figure_ == Figure::share_of_points) {
      return fmt::format("{} scored {}{}", who, percent_text(estimate_.value),
                         has_finite_elo(estimate_.value) && estimate_.interval
                             ? " (" + score_as_elo(estimate_.value) + " Elo)"
                             : "");
    }
    if (figure_ == Figure::share_of_seeds) {
      const std::array counts{evidence.sample.ahead(), evidence.sample.behind()};
      return fmt::format("{}{} did better {} and worse {}", against, who,
                         plural(counts[side_], "time"), plural(counts[1 - side_], "time"));
    }
    // Rounded, so that a sum of thirds is still exactly 100%.
    const auto share = [&](std::size_t side) {
      return percent_text(std::round(evidence.sides[side].points / evidence.seeds() * 1e11) / 1e11);
    };
    return fmt::format("{}{} scored {} and {} scored {}", against, who, share(side_), other_,
                       share(1 - side_));
  }

  std::string inputs_sentence() const {
    const std::uint64_t played = finding_.evidence.seeds();
    const std::string inputs =
        played < finding_.fixed_inputs
            ? fmt::format("the {} so far, of {}", plural(played, "input"),
                          with_commas(finding_.fixed_inputs))
            : (played == 1 ? "this input" : "these " + plural(played, "input"));
    if (!finding_.verdict.by_objective) {
      const std::array counts{finding_.evidence.sample.ahead(), finding_.evidence.sample.behind()};
      return fmt::format("On {}, {} did better than {} {}, and worse {}.", inputs, own_, other_,
                         plural(counts[side_], "time"), plural(counts[1 - side_], "time"));
    }
    const std::string scores = both_objective_scores(own_ + "'s");
    if (!finding_.ahead())
      return fmt::format("{} and {} scored the same on {}: {}.", own_, other_, inputs, scores);
    return fmt::format("{} scored {} than {} on {}: {}.", own_,
                       finding_.rule.payoff == Payoff::low_score ? "better" : "more", other_,
                       inputs, scores);
  }

  std::string lead_text(double lead) const {
    if (figure_ == Figure::lead_in_points) return three_digits(100 * lead);
    return figure_ == Figure::lead_in_percent ? short_percent_text(lead) : three_digits(lead);
  }
  const char* lead_unit() const {
    return figure_ == Figure::lead_in_points ? " percentage points" : "";
  }

  std::string interval_sentence() const {
    const auto [low, high] = estimate_.interval.value_or(stats::Interval{});
    const std::string start = "With " + confidence_words(finding_.rule) + ", ";
    if (figure_ > Figure::share_of_seeds) {
      return fmt::format("{}its true lead is between {} and {}{}.", start, lead_text(low),
                         lead_text(high), lead_unit());
    }
    const bool is_open = !has_finite_elo(high);
    const std::string shares =
        is_open ? "at least " + percent_text(low) : range_text({low, high}, percent_text);
    if (figure_ == Figure::share_of_seeds)
      return fmt::format("{}it wins {} of all seeds.", start, shares);
    return fmt::format(
        "{}its true score is {} ({} Elo).", start, shares,
        is_open ? "at least " + score_as_elo(low) : range_text({low, high}, score_as_elo));
  }

  std::string why_undecided() const {
    if (!estimate_.interval) {
      return fmt::format("every seed gave the same play ({}), so no confidence is claimed",
                         plural(finding_.distinct_games, "distinct game"));
    }
    const auto [low, high] = *estimate_.interval;
    const bool is_share = figure_ <= Figure::share_of_seeds;
    const double widest = std::max(high, is_share ? 1 - low : -low);
    if (finding_.verdict.by_objective && finding_.evidence.seeds() < stats::min_quick_values) {
      return fmt::format("too few seeds, since a small lead needs {} or more",
                         stats::min_quick_values);
    }
    if (!finding_.verdict.by_objective &&
        widest > (figure_ == Figure::share_of_points ? 1 - 1e-9 : 0.95))
      return "too few seeds to rule out any difference";
    if (figure_ == Figure::share_of_points) {
      return fmt::format("a difference of more than {} Elo is ruled out",
                         elo_text(std::max(stats::elo_of(widest), 1e-6)).substr(1));
    }
    if (is_share)
      return fmt::format("neither wins more than {} of all seeds", percent_text(widest));
    return fmt::format("a lead of more than {}{} is ruled out", lead_text(widest), lead_unit());
  }

  Strings cautions() const {
    Strings cautions;
    if (finding_.is_partial && !finding_.verdict.better) {
      cautions.push_back("More rounds are stored. To read them all: tourney " +
                         shell_join({"compare", own_, other_}));
    }
    if (finding_.verdict.better && finding_.evidence.seeds() < finding_.fixed_inputs) {
      cautions.emplace_back("If the inputs are sorted, the later ones may give another result.");
    }
    if (const auto starts = finding_.distinct_starts;
        starts && !finding_.repeats_one_game && finding_.evidence.seeds() > 2 * *starts) {
      cautions.push_back(fmt::format("The {} had only {}. Other starts may give another result.",
                                     plural(finding_.evidence.seeds(), "case"),
                                     plural(*starts, "start")));
    }
    if (!finding_.verdict.by_objective) return cautions;
    const stats::ObjectiveResult result = objective_result(finding_.evidence, finding_.rule);
    const double low = result.possible_scores.low;
    const double high = result.possible_scores.high;
    if (low < 0 && finding_.rule.objective != Objective::mean) {
      cautions.emplace_back(
          "This objective counts every negative score as 0. Try --objective mean.");
    }
    const bool is_relative = finding_.rule.objective == Objective::relative;
    if (is_low() && !finding_.rule.range && finding_.evidence.own_scores.lacks_some) {
      cautions.push_back(
          fmt::format("A fault counts as {}, which is twice the highest score. To choose the worst "
                      "score, set score_range in [game].",
                      score_text(high)));
    }
    if (!finding_.verdict.better) return cautions;
    if (finding_.rule.strict) {
      if (is_relative) return cautions;
      cautions.push_back(fmt::format("The strict test allows for any score from {} to {}.",
                                     score_text(low), score_text(high)));
    } else if (const double rate = result.undoing_failure_rate().value_or(1); rate < 1) {
      const std::string worst = score_text(
          is_relative ? 0 : stats::worst_of(result.possible_scores, finding_.rule.payoff));
      constexpr double often = 0.25;
      cautions.push_back(
          rate > often
              ? fmt::format("Only more failures on {} of the seeds, each with a score of {}, would "
                            "undo this lead.",
                            short_percent_text(rate), worst)
              : fmt::format("One more failure of {} in every {}, with a score of {}, would undo "
                            "this lead. --strict allows for that.",
                            own_,
                            plural(static_cast<std::uint64_t>(std::min(1 / rate, 1e15)), "seed"),
                            worst));
    }
    return cautions;
  }

  const Finding& finding_;
  std::size_t side_;
  const std::string& own_;
  const std::string& other_;
  Figure figure_;
  Estimate estimate_;
};

}  // namespace

Answer answer_for_pair(const Finding& finding) { return Wording(finding).answer(); }

Answer answer_for_entrant(const std::vector<Finding>& findings, bool leads) {
  if (findings.size() == 1) return answer_for_pair(findings.front());
  const auto others_where = [&](std::optional<std::size_t> better) {
    Strings names;
    for (const Finding& finding : findings) {
      if (finding.verdict.better == better) names.push_back(finding.names[1]);
    }
    return names;
  };
  const std::string& name = findings.front().names[0];
  const Strings worse = others_where(0);
  const Strings better = others_where(1);
  const Strings open = others_where(std::nullopt);
  const Finding& closest = *std::ranges::max_element(findings, {}, [&](const Finding& finding) {
    return std::pair(finding.verdict.better != 0U, &finding == findings.data());
  });
  Answer answer{.cautions = answer_for_pair(closest).cautions, .finding = closest};

  Strings sentences;
  if (leads && closest.fixed_inputs != 0 && closest.verdict.by_objective &&
      std::ranges::all_of(findings, [](const Finding& finding) { return finding.ahead() == 0U; })) {
    sentences.push_back(fmt::format("{} has the best {} on these {}.", name,
                                    objective_title(closest.rule.objective),
                                    plural(closest.evidence.seeds(), "input")));
  }
  if (!better.empty()) {
    sentences.push_back(fmt::format("{}{} {} better than {}.",
                                    leads ? name + " is first, but " : "", short_list(better),
                                    better.size() == 1 ? "is" : "are", leads ? "it" : name));
  }
  if (!open.empty()) {
    sentences.push_back(fmt::format(
        "Undecided{}: {} is not clearly better{} than {}.",
        closest.is_partial ? " on the first " + plural(closest.evidence.seeds(), "seed") : "", name,
        leads ? "" : " or worse", short_list(open, "or")));
  }
  if (!worse.empty())
    sentences.push_back(fmt::format("{} is better than {}.", name, short_list(worse)));
  if (worse.size() == findings.size()) answer.best = name;
  answer.sentence = sentences.front();
  answer.detail = join({sentences.begin() + 1, sentences.end()}, " ");
  return answer;
}

Answer answer_for_unmet_pair(const Finding& blank) {
  return {.sentence = fmt::format("Undecided: {} is not clearly better than {}.", blank.names[0],
                                  blank.names[1]),
          .detail = "The two have not met.",
          .finding = blank};
}

Answer answer_for_highest_rating(const Finding& blank, bool of_current) {
  return {.sentence = fmt::format("{} has the highest rating{} by a clear margin.", blank.names[0],
                                  of_current ? " of the current entrants," : ""),
          .best = blank.names[0],
          .finding = blank};
}

std::string confidence_words(const stats::VerdictRule& rule) {
  return confidence_text(rule.total_alpha) + " confidence" +
         (rule.comparisons > 1 ? " over all " + plural(rule.comparisons, "comparison") : "");
}

Strings method_notes(const stats::VerdictRule& rule) {
  Strings notes;
  if (rule.objective == Objective::wins) {
    notes.emplace_back(
        "The verdict comes from a betting test, which stays valid however often you look. Each "
        "seed counts once.");
  } else {
    notes.push_back(fmt::format(
        "The verdict is on the {}, and a fault gets the contest's worst score. {}",
        objective_title(rule.objective),
        rule.strict
            ? "The strict test is a betting test."
            : "The quick test assumes that the seeds so far show how much the scores vary."));
  }
  if (rule.comparisons > 1) {
    notes.push_back(
        fmt::format("{} share the {} chance of a false verdict (Bonferroni). The best of many was "
                    "probably also lucky: confirm it with another --seed.",
                    plural(rule.comparisons, "pair"), short_percent_text(rule.total_alpha)));
  }
  return notes;
}

std::string objective_title(Objective objective) {
  static const Strings titles{"share of seeds won", "mean score", "relative score",
                              "geometric mean"};
  return titles.at(static_cast<std::size_t>(objective));
}

}  // namespace tourney::analysis
