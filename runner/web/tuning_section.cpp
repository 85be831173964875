// The part of the overview that shows a tuning: each parameter's path, and its effect on strength.
#include <algorithm>

#include "core/parsing.hpp"
#include "report/tuning_text.hpp"
#include "web/overview_sections.hpp"

namespace tourney::web {
namespace {

constexpr std::size_t max_path_points = 300;

Json parameter_plots(const db::StoredTuning& tuning, const db::TunedParameter& parameter) {
  const bool has_choices = parameter.scale == "choices";
  const Strings choices =
      has_choices ? transformed(parameter.effects, &db::TunedParameter::Effect::value) : Strings();
  // A choice is plotted at its place in the list.
  const auto number_of = [&](const std::string& value) {
    return has_choices ? static_cast<double>(std::ranges::find(choices, value) - choices.begin())
                       : number_in<double>(value).value_or(0);
  };
  Json path = Json::array();
  const std::size_t steps = tuning.steps.size();
  for (std::size_t at = 0; at < steps; ++at) {
    if (at % (steps / max_path_points + 1) != 0 && at + 1 != steps) continue;
    const db::TuningStep& step = tuning.steps[at];
    path.push_back({{"x", step.rounds}, {"y", number_of(to_text(step.params.at(parameter.name)))}});
  }
  Json effect = Json::array();
  for (const auto& [value, change, error] : parameter.effects) {
    effect.push_back({{"x", number_of(value)},
                      {"value", change},
                      {"low", change - 2 * error},
                      {"high", change + 2 * error}});
  }
  return {{"name", parameter.name},
          {"is_logarithmic", parameter.scale == "log"},
          {"choices", choices},
          {"path", std::move(path)},
          {"effect", std::move(effect)}};
}

}  // namespace

Json tuning_section(const db::StoredTuning& tuning) {
  return {{"sheet", table_json(report::parameter_table(tuning), tuning.parameters.size())},
          {"notes", report::trial_notes(tuning)},
          {"unit", tuning.unit},
          {"parameters", transformed(tuning.parameters, [&](const db::TunedParameter& parameter) {
             return parameter_plots(tuning, parameter);
           })}};
}

}  // namespace tourney::web
