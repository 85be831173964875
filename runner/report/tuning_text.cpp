#include "report/tuning_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "core/json.hpp"
#include "core/text.hpp"
#include "report/formatting.hpp"

namespace tourney::report {
namespace {

// JSON's form of a number or a text is also TOML, and keeps 1.0 a real.
std::string toml_value(const Value& value) {
  return std::visit([](const auto& held) { return dump_json(nlohmann::json(held), false); }, value);
}

std::string toml_line(const TuningResult& result) {
  Strings names = names_in(result.tuning.parameters);
  for (const auto& param : result.params) {
    if (!contains(names, param.first)) names.push_back(param.first);
  }
  const auto assignments = transformed(names, [&](const std::string& name) {
    const bool is_bare = !name.empty() && std::ranges::all_of(name, [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    });
    return (is_bare ? name : toml_value(name)) + " = " + toml_value(result.params.at(name));
  });
  return "params = { " + join(assignments) + " }";
}

Cell value_cell(const Value& value) {
  return std::visit([&](const auto& held) { return Cell(held).shown_as(core::to_text(value)); },
                    value);
}

std::optional<bool> is_improved(const TuningResult& result) {
  if (!result.test) return false;
  const analysis::Finding& finding = result.test->finding;
  if (!finding.verdict.better) return std::nullopt;
  return finding.versions.at(*finding.verdict.better) == result.version_id;
}

std::string conclusion(const TuningResult& result) {
  if (result.has_only_faults()) return "Nothing was tuned, because every trial had only faults.";
  if (!result.test) return "Tuning found nothing better than the starting values.";
  const std::optional<bool> improved = is_improved(result);
  const std::string tuned = "tuned values (" + result.version + ")";
  const std::string start = "starting values (" + result.start + ")";
  if (!improved) return fmt::format("The test could not tell the {} from the {}.", tuned, start);
  return *improved ? fmt::format("The {} are better than the {}.", tuned, start)
                   : fmt::format("The {} are worse than the {}: keep those.", tuned, start);
}

// The result is the first entrant of the test.
std::string test_note(const analysis::Answer& test) {
  const stats::PairEvidence& evidence = test.finding.evidence;
  const std::optional<std::uint64_t> starts = test.finding.distinct_starts;
  // Only a list of cases without repeats can be divided between the trials and the test.
  const std::string origin =
      starts && (test.finding.fixed_inputs == 0 || starts < test.finding.listed_cases)
          ? fmt::format(", drawn from the same {} as the trials", plural(*starts, "start"))
          : " that no trial saw";
  return fmt::format("The test had {}{}. The result won {} of them, and lost {}.",
                     plural(evidence.seeds(), "case"), origin, with_commas(evidence.sample.ahead()),
                     with_commas(evidence.sample.behind()));
}

std::uint64_t all_rounds(const TuningResult& result) {
  return result.tuning.trial_rounds + result.test_rounds;
}

void print_tuning_json(const TuningResult& result) {
  const db::StoredTuning& tuning = result.tuning;
  const analysis::Answer test = result.test.value_or(analysis::Answer{});
  const auto cautions = transformed(test.cautions, [](auto& one) { return to_json_value(one); });
  fmt::print("{{\"params\": {},\n {},\n \"notes\": [{}],\n \"parameters\": {}}}\n",
             to_json_text(result.params),
             to_json_members(
                 {"improved", "rounds", "trials", "trial_rounds", "test_rounds", "tournament",
                  "entrant", "version", "start_version", "toml", "sentence", "detail"},
                 {is_improved(result), all_rounds(result), tuning.trials, tuning.trial_rounds,
                  result.test_rounds, result.tournament, tuning.entrant, result.version,
                  result.start, toml_line(result), conclusion(result), text_cell(test.detail)}),
             join(cautions), to_json_array(parameter_table(tuning)));
}

}  // namespace

Table parameter_table(const db::StoredTuning& tuning) {
  Table table;
  for (const db::TunedParameter& parameter : tuning.parameters) {
    const bool is_elo = tuning.unit == "Elo";
    const std::string gain =
        is_elo ? fmt::format("{} ± {:.0f}", elo_text(parameter.gain), 2 * parameter.error)
               : fmt::format("{:+.3g} ± {:.2g}", parameter.gain, 2 * parameter.error);
    const Value& start = tuning.steps.front().params.at(parameter.name);
    const Value& best = tuning.steps.back().params.at(parameter.name);
    table.next_row();
    table.add("parameter", parameter.name);
    table.add("start", value_cell(start));
    table.add("best", value_cell(best));
    table.add({"matters", "mattered"},
              Cell(parameter.matters).shown_as(parameter.matters ? "yes" : "not clearly"));
    table.add({"gain", "estimated gain (" + tuning.unit + ")"},
              Cell(parameter.gain).shown_as(start == best ? "" : gain));
    table.add_hidden("gain_error", parameter.error);
    table.add_hidden("unit", tuning.unit);
  }
  return table;
}

Strings trial_notes(const db::StoredTuning& tuning) {
  Strings notes{fmt::format("{} played {}. The gains are estimates from those, and not tested.",
                            plural(tuning.trials, "trial"), plural(tuning.trial_rounds, "round"))};
  if (tuning.faulty_trials > 0) {
    notes.push_back(fmt::format("{} of the trials had a fault. The view `trials` has the reasons.",
                                with_commas(tuning.faulty_trials)));
  }
  return notes;
}

void print_tuning_result(const TuningResult& result, const Style& style) {
  if (style.format == OutputFormat::json) return print_tuning_json(result);
  if (style.format == OutputFormat::csv) return print(parameter_table(result.tuning), style.format);
  Printer printer(style.format);
  analysis::Answer answer = result.test.value_or(analysis::Answer{});
  if (result.test)
    answer.detail = answer.sentence + (answer.detail.empty() ? "" : " " + answer.detail);
  answer.sentence = conclusion(result);
  printer.answer(answer);
  const bool has_lost = result.test && is_improved(result) == false;
  printer.lines({(has_lost ? "These values lost: " : "") + toml_line(result)});
  printer.table(parameter_table(result.tuning));
  Strings notes = trial_notes(result.tuning);
  if (result.test) notes.push_back(test_note(*result.test));
  printer.lines(notes);
  if (style.verbose && result.test)
    printer.lines(analysis::method_notes(result.test->finding.rule));
}

}  // namespace tourney::report
