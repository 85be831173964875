#include "loader/abi.hpp"

#include <cmath>

#include "core/text.hpp"

namespace tourney::loader {

tourney_sink sink_into(std::string& text) {
  return {&text, [](void* context, const char* bytes, std::size_t count) {
            static_cast<std::string*>(context)->append(bytes, count);
          }};
}

AbiValues::AbiValues(const Values& values) {
  texts_.reserve(values.size());  // so that the pointers stay valid
  for (const auto& [name, value] : values) {
    list_.push_back({name.c_str(), texts_.emplace_back(to_text(value)).c_str()});
  }
  list_.push_back({nullptr, nullptr});
}

AbiSetup::AbiSetup(const GameSetup& setup, const Values& params)
    : settings_(setup.settings),
      params_(params),
      setup_{sizeof setup_, setup.seats, setup.swapped ? 1U : 0U, settings_.get(), params_.get()} {}

void set_metric(std::vector<MetricRow>& round, std::int32_t seat, std::string_view name,
                double value) {
  constexpr std::size_t limit = 64;
  if (name.empty() || name.size() > limit || !std::isfinite(value) ||
      printable_line(name) != name) {
    return;
  }
  std::size_t names = 0;
  for (MetricRow& metric : round) {
    if (metric.seat != seat) continue;
    ++names;
    if (metric.name != name) continue;
    metric.value = value;
    return;
  }
  if (names < limit) round.push_back({0, seat, std::string(name), value});
}

bool collect_metrics(const tourney_metrics& ability, void* self, std::vector<MetricRow>& round,
                     std::optional<std::int32_t> seat) {
  struct Target {
    std::vector<MetricRow>& round;
    std::optional<std::int32_t> seat;
  } target{round, seat};
  const tourney_meter meter{
      &target, [](void* context, std::int32_t given, const char* name, double value) {
        const auto& into = *static_cast<Target*>(context);
        set_metric(into.round, into.seat.value_or(given), text_or_empty(name), value);
      }};
  return ability.report == nullptr || ability.report(self, &meter) == 0;
}

}  // namespace tourney::loader
