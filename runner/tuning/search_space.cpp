#include "tuning/search_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/text.hpp"

namespace tourney::tuning {
namespace {

using config::Tunable;

static_assert(config::max_tunables <= optimiser::max_dimensions);

// A range with more whole numbers is searched like a real one.
constexpr int max_levels = 100;

double on_scale(const Tunable& range, double number) {
  return range.is_logarithmic ? std::log(number) : number;
}

double position_of_value(const Tunable& tunable, const Value& value) {
  if (const auto& choices = tunable.choices; !choices.empty()) {
    return static_cast<double>(std::ranges::find(choices, value) - choices.begin()) /
           static_cast<double>(choices.size() - 1);
  }
  const auto* integer = std::get_if<std::int64_t>(&value);
  const double number =
      integer != nullptr ? static_cast<double>(*integer) : std::get<double>(value);
  const double low = on_scale(tunable, tunable.low);
  return (on_scale(tunable, number) - low) / (on_scale(tunable, tunable.high) - low);
}

optimiser::Dimension dimension_of(const Tunable& tunable) {
  std::vector<Value> levels = tunable.choices;
  const double span = tunable.high - tunable.low;
  for (int step = 0; tunable.is_integer && span < max_levels && step <= span; ++step)
    levels.push_back(tunable.value_of(tunable.low + step));
  return {transformed(levels, [&](const Value& one) { return position_of_value(tunable, one); }),
          tunable.choices.empty(), position_of_value(tunable, tunable.start)};
}

// Keeps the digits that tell apart steps of a thousandth of `span`, or smaller.
double rounded(double number, double span) {
  const int last_digit = static_cast<int>(std::floor(std::log10(span))) - 3;
  return std::stod(fmt::format("{:.0f}e{}", number / std::pow(10.0, last_digit), last_digit)) + 0.0;
}

}  // namespace

SearchSpace::SearchSpace(std::vector<Tunable> tunables)
    : tunables_(std::move(tunables)), dimensions_(transformed(tunables_, dimension_of)) {}

Values SearchSpace::start() const {
  Values values;
  for (const Tunable& tunable : tunables_) values[tunable.name] = tunable.start;
  return values;
}

Value SearchSpace::value_at(std::size_t dimension, double position) const {
  const Tunable& tunable = tunables_[dimension];
  if (position == dimensions_[dimension].start) return tunable.start;
  if (const auto& choices = tunable.choices; !choices.empty())
    return choices.at(std::lround(position * static_cast<double>(choices.size() - 1)));
  const double low = on_scale(tunable, tunable.low);
  const double span = on_scale(tunable, tunable.high) - low;
  double number = low + position * span;
  if (tunable.is_logarithmic) number = std::exp(number);
  if (!tunable.is_integer) {
    number = rounded(number, tunable.is_logarithmic ? number * std::min(span, 1.0) : span);
  }
  return tunable.value_of(std::clamp(number, tunable.low, tunable.high));
}

Values SearchSpace::values_at(const optimiser::Point& point) const {
  Values values;
  for (std::size_t at = 0; at < tunables_.size(); ++at)
    values[tunables_[at].name] = value_at(at, point[at]);
  return values;
}

optimiser::Point SearchSpace::point_of(const Values& values) const {
  return transformed(tunables_, [&](const Tunable& tunable) {
    const auto found = values.find(tunable.name);
    const double position = found == values.end() ? -1 : position_of_value(tunable, found->second);
    if (position >= 0 && position <= 1) return position;
    throw InputError("the database is damaged: a trial has no good value for " + tunable.name);
  });
}

std::string SearchSpace::description() const {
  Strings words;
  for (const Tunable& one : tunables_) {
    words.push_back(fmt::format("{} {} {} {} {} {}", one.name, one.low, one.high, one.is_integer,
                                one.is_logarithmic, to_text(one.start)));
    for (const Value& choice : one.choices)
      words.push_back(fmt::format("{} {}", choice.index(), to_text(choice)));
  }
  return shell_join(words);
}

}  // namespace tourney::tuning
