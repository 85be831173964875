#include "analysis/grade_decision.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/parsing.hpp"
#include "core/text.hpp"

namespace tourney::analysis {
namespace {

// One line of what may be pages of a compiler's output.
std::string failure_summary(std::string_view failure) {
  std::string summary = excerpt_of(take_line(failure));
  while (!failure.empty()) {
    const std::string_view line = take_line(failure);
    if (contains(lower_case(line), "error")) return summary + " " + excerpt_of(line);
  }
  return summary;
}

std::string fault_count_text(Verdict verdict, std::uint64_t count) {
  return fmt::format("{} ({}) in {}", meaning_of(verdict), code_of(verdict),
                     plural(count, "round"));
}

// With as many digits as it takes to tell the two apart.
std::string below_mark_text(double share, const Reference& reference) {
  const auto percent = [](double value, int digits) {
    return fmt::format("{:.{}g}%", 100 * value, digits);
  };
  int digits = 3;
  while (percent(share, digits) == percent(*reference.mark, digits)) ++digits;
  return fmt::format("{} against {} is below {}", percent(share, digits), reference.name,
                     percent(*reference.mark, digits));
}

}  // namespace

void decide_grade(SheetRow& row, const std::vector<Reference>& references, bool has_played_all) {
  constexpr double rounding_error = 1e-9;
  if (row.entry.failure) {
    row.passed = false;
    row.reason = failure_summary(*row.entry.failure);
    return;
  }
  Strings failures;
  Strings waits;
  bool has_marks = false;
  for (std::size_t at = 0; at < references.size(); ++at) {
    const Reference& reference = references[at];
    const ReferenceResult& result = row.results[at];
    has_marks |= reference.mark.has_value();
    if (reference.mark.value_or(0) == 0) continue;
    if (!result.share || !result.is_complete) {
      waits.push_back(fmt::format("not {} yet against {}", result.share ? "finished" : "played",
                                  reference.name));
    } else if (*result.share < *reference.mark - rounding_error) {
      failures.push_back(below_mark_text(*result.share, reference));
    }
  }
  if (row.judged && row.judged->failed_test) {
    const JudgeVerdict& outcome = row.judged->outcome;
    failures.push_back(fmt::format("{} ({}) on test {}", meaning_of(outcome.verdict()),
                                   code_of(outcome.verdict()), *row.judged->failed_test));
    row.referee_words = excerpt_of(outcome.reason());
  } else if (!failures.empty() || !has_marks) {
    for (const auto& [verdict, count] : row.faults)
      failures.push_back(fault_count_text(verdict, count));
  }
  const bool is_done =
      row.judged ? row.judged->is_accepted() : (has_marks ? row.rounds > 0 : has_played_all);
  if (!is_done && waits.empty())
    waits.emplace_back(row.rounds == 0 ? "not played yet" : "not finished yet");
  if (!failures.empty() || waits.empty()) row.passed = failures.empty();
  row.reason = join(failures.empty() ? waits : failures, "; ");
}

}  // namespace tourney::analysis
