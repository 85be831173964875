#include "packages/grading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"
#include "process/capture.hpp"

namespace tourney::packages {
namespace {

const Strings codes_worst_first{"RTE", "MLE", "TLE", "OLE", "WA", "AC"};

bool is_rejected(const GroupResult& result) { return result.code != "AC"; }

std::string first_error(const std::vector<GroupResult>& parts) {
  const auto found = std::ranges::find_if(parts, is_rejected);
  return found == parts.end() ? "AC" : found->code;
}

// `mode` is "sum", "avg", "min" or "max".
double combined_score(const std::vector<GroupResult>& parts, std::string_view mode) {
  if (parts.empty()) return 0;
  if (mode == "min") return std::ranges::min(parts, {}, &GroupResult::score).score;
  if (mode == "max") return std::ranges::max(parts, {}, &GroupResult::score).score;
  double sum = 0;
  for (const GroupResult& part : parts) sum += part.score;
  return mode == "avg" ? sum / static_cast<double>(parts.size()) : sum;
}

GroupResult default_grader(const Strings& flags, const std::vector<GroupResult>& parts) {
  std::string verdict_mode = "worst_error";
  std::string score_mode = "sum";
  for (const std::string& flag : flags) {
    if (contains(Strings{"worst_error", "first_error", "always_accept"}, flag)) verdict_mode = flag;
    if (contains(Strings{"sum", "avg", "min", "max"}, flag)) score_mode = flag;
  }
  const Strings codes = transformed(parts, &GroupResult::code);
  GroupResult result{first_error(parts), combined_score(parts, score_mode)};
  if (verdict_mode == "worst_error")
    result.code = *std::ranges::find_first_of(codes_worst_first, codes);
  if (verdict_mode == "always_accept" ||
      (contains(flags, "accept_if_any_accepted") && contains(codes, "AC")))
    result.code = "AC";
  return result;
}

std::string_view judge_message_in(std::string_view log) {
  const std::size_t start = log.find(fmt::format("\n# {}\n", judge_message_heading));
  if (start == std::string_view::npos) return "";
  log.remove_prefix(log.find('\n', start + 1));
  return log.substr(0, std::min(log.find("\n# teammessage"), log.find("\n# the validator's")));
}

std::optional<GroupResult> result_of_case(const PackageCase& test,
                                          const std::optional<CaseResult>& result) {
  if (!result) return std::nullopt;
  if (result->code != "AC") return {{result->code, test.failed_score.value_or(0)}};
  return {{"AC", result->score.value_or(test.full_score.value_or(0))}};
}

}  // namespace

std::string package_code(const Package& package, Verdict verdict) {
  if (verdict == Verdict::ok) return "AC";
  // The format's own tools let a solution that floods an interactive validator run out of time.
  if (verdict == Verdict::ole) return package.interactive ? "TLE" : "WA";
  if (verdict == Verdict::wa) return "WA";
  return verdict == Verdict::tle || verdict == Verdict::ile ? "TLE" : "RTE";
}

CaseResult case_result_of(const Package& package, const Round& round) {
  const SeatRow& row = round.seats.at(0);
  CaseResult result{round.row.index,
                    row,
                    package_code(package, row.verdict),
                    {},
                    std::string(judge_message_in(round.replay))};
  if (package.reads_scores) result.score = row.score;
  for (const MetricRow& metric : round.metrics) {
    if (metric.seat < 0 && metric.name == sample_score_metric) result.score = metric.value;
  }
  return result;
}

Grading Grader::grade(const CaseResults& results) {
  Grading grading{std::vector<std::optional<GroupResult>>(package_.groups.size()),
                  std::vector<bool>(results.size()), std::vector<bool>(results.size())};
  grading.groups[0] = grade_group(0, results, grading);
  return grading;
}

std::optional<GroupResult> Grader::grade_group(std::size_t index, const CaseResults& results,
                                               Grading& grading) {
  const TestGroup& group = package_.groups[index];
  bool is_known = true;
  for (const std::size_t required : group.required) {
    const std::optional<GroupResult>& earlier = grading.groups[required];
    if (earlier && is_rejected(*earlier)) return {{"skipped"}};
    is_known = is_known && earlier.has_value();
  }
  const bool needs_all =
      group.aggregation == Aggregation::pass_fail || group.aggregation == Aggregation::min;
  bool scores_zero = false;
  std::vector<GroupResult> parts;
  for (const auto [is_group, at] : group.items) {
    if (is_group && package_.groups[at].items.empty()) continue;
    const std::optional<GroupResult> part =
        is_group ? (grading.groups[at] = grade_group(at, results, grading))
                 : result_of_case(package_.cases[at], results[at]);
    if (!is_group) {
      grading.is_reached[at] = true;
      grading.may_change_score[at] = package_.scored && !scores_zero;
    }
    is_known = is_known && (part || scores_zero);
    if (!part) continue;
    parts.push_back(*part);
    if (is_rejected(*part) && group.stops_at_rejection) break;
    scores_zero = scores_zero || (needs_all && !is_group && is_rejected(*part));
  }
  if (!is_known) return std::nullopt;
  if (parts.empty()) return {{"AC"}};
  switch (group.aggregation) {
    case Aggregation::custom_grader:
      return run_custom_grader(group, parts);
    case Aggregation::default_grader:
      // Other groups inherit this flag, but it is meant only for the root.
      if (index == 0 && contains(group.grader_flags, "ignore_sample")) parts = {parts.back()};
      return default_grader(group.grader_flags, parts);
    case Aggregation::pass_fail:
      return {{first_error(parts), first_error(parts) == "AC" ? group.best_score.value_or(0) : 0}};
    default:
      return {{first_error(parts),
               combined_score(parts, group.aggregation == Aggregation::min ? "min" : "sum")}};
  }
}

GroupResult Grader::run_custom_grader(const TestGroup& group,
                                      const std::vector<GroupResult>& parts) {
  std::string input;
  for (const GroupResult& part : parts) input += fmt::format("{} {}\n", part.code, part.score);
  if (const auto known = answers_.find({group.grader_flags, input}); known != answers_.end())
    return known->second;

  process::Launch launch{.command = program_, .dir = dir_};
  launch.command.insert(launch.command.end(), group.grader_flags.begin(), group.grader_flags.end());
  process::CaptureResult ran;
  for (unsigned kills = 0; kills < process::max_outside_kills; ++kills) {
    const Descriptor lines = read_only_copy(input);
    launch.input = lines.get();
    ran = process::capture(launch);
    if (!ran.was_killed_from_outside()) break;
  }
  std::string_view output = ran.output;
  const std::string code(take_word(output));
  const auto score = number_in<double>(trimmed(output));
  if (!ran.exit.clean() || !score || !contains(codes_worst_first, code)) {
    throw Failure(fmt::format(
        "judge error in the group data/{}: the grader {}{}{}", printable_line(group.name),
        ran.timed_out ? "did not end in time"
        : !ran.exit.clean()
            ? process::to_text(ran.exit)
            : "printed \"" + excerpt_of(ran.output) + "\", and not a verdict and a score",
        ran.errors.empty() ? "" : "\nThe end of its stderr:\n",
        printable(last_line_of(ran.errors))));
  }
  return answers_[{group.grader_flags, input}] = {code, *score};
}

}  // namespace tourney::packages
