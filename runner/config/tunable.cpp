#include "config/tunable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "config/sweep.hpp"
#include "core/text.hpp"

namespace tourney::config {
namespace {

constexpr std::size_t max_choices = 32;
constexpr double max_tuned_number = 1e15;  // A double holds every integer up to this.

double tuned_number(const Node& node, const std::string& what) {
  const double number = node.number_or_nan();
  if (std::abs(number) <= max_tuned_number) return number;
  node.refuse(what + " must be a number from -1e15 to 1e15, without quotes");
}

void read_choices(const Node& entry, Tunable& tunable) {
  entry.check_keys({"choices", "start"});
  const Node& list = *entry.find("choices");
  if (list.kind != Node::Kind::list || list.items.size() < 2 || list.items.size() > max_choices) {
    list.refuse(fmt::format(R"({}: `choices` is a list of 2 to {} values, such as ["a", "b"])",
                            entry.key, max_choices));
  }
  check_listed_values(entry.key, list);
  tunable.choices = transformed(list.items, &Node::value);
  tunable.start = tunable.choices.front();
  const Node* start = entry.find("start");
  if (start == nullptr) return;
  const Strings texts = transformed(tunable.choices, [](const Value& one) { return to_text(one); });
  const auto found = std::ranges::find(texts, to_text(start->scalar()));
  if (found == texts.end()) {
    start->refuse(fmt::format("{}: the start {} is not one of its choices ({})", entry.key,
                              in_quotes(to_text(start->value)), join(texts)));
  }
  tunable.start = tunable.choices[found - texts.begin()];
}

Value middle_of(const Tunable& range) {
  const double middle =
      range.is_logarithmic ? std::sqrt(range.low * range.high) : (range.low + range.high) / 2;
  if (range.is_integer) return range.value_of(std::floor(middle));
  const double tidy = std::stod(fmt::format("{:.4g}", middle));
  return range.low < tidy && tidy < range.high ? tidy : middle;
}

void read_range(const Node& entry, Tunable& tunable) {
  entry.check_keys({"tune", "start", "log"});
  const Node& range = *entry.find("tune");
  if (range.kind != Node::Kind::list || range.items.size() != 2) {
    range.refuse(entry.key +
                 ": `tune` takes the lowest value and then the highest, such as [0.0, 1.0]. For a "
                 "list of values, write `choices`");
  }
  tunable.low = tuned_number(range.items[0], entry.key + ": the lowest value");
  tunable.high = tuned_number(range.items[1], entry.key + ": the highest value");
  tunable.is_integer = std::ranges::all_of(
      range.items, [](const Node& end) { return std::holds_alternative<std::int64_t>(end.value); });
  entry.read("log", tunable.is_logarithmic);
  const std::string written = fmt::format("[{}, {}]", tunable.low, tunable.high);
  if (tunable.low >= tunable.high) {
    range.refuse(
        fmt::format("{}: in the range {}, the first value must be the lower", entry.key, written));
  }
  if (tunable.is_logarithmic && tunable.low < 1 / max_tuned_number) {
    range.refuse(fmt::format("{}: with log = true the range must be above 0 (from 1e-15), not {}",
                             entry.key, written));
  }
  const Node* start = entry.find("start");
  if (start == nullptr) {
    tunable.start = middle_of(tunable);
    return;
  }
  const double number = tuned_number(*start, entry.key + ": the start");
  if (number < tunable.low || number > tunable.high) {
    start->refuse(
        fmt::format("{}: the start {} is outside the range {}", entry.key, number, written));
  }
  if (tunable.is_integer && number != std::trunc(number)) {
    start->refuse(fmt::format(
        "{}: the start {} is no whole number, but the range {} has only whole numbers. For any "
        "number, write [{:.1f}, {:.1f}]",
        entry.key, number, written, tunable.low, tunable.high));
  }
  tunable.start = tunable.value_of(number);
}

}  // namespace

Value Tunable::value_of(double number) const {
  return is_integer ? Value(static_cast<std::int64_t>(std::llround(number))) : Value(number);
}

std::vector<Value> Tunable::samples() const {
  if (!choices.empty()) return choices;
  // The last is no whole number, unless the range has only those.
  return {value_of(low), value_of(high), value_of(low + std::min(high - low, 1.0) / 2)};
}

bool is_tunable(const Node& entry) {
  return entry.kind == Node::Kind::table && (entry.has("tune") || entry.has("choices"));
}

std::vector<Tunable> read_tunables(const Node* table) {
  std::vector<Tunable> tunables;
  if (table == nullptr) return tunables;
  for (const Node& entry : table->entries()) {
    if (entry.kind != Node::Kind::table) continue;
    entry.check_keys({"sweep", "tune", "choices", "start", "log"});
    if (int{entry.has("sweep")} + int{entry.has("tune")} + int{entry.has("choices")} != 1)
      entry.refuse(entry.key + ": give exactly one of `sweep`, `tune` and `choices`");
    if (!is_tunable(entry)) continue;
    if (tunables.size() == max_tunables)
      entry.refuse("more than the limit of " + plural(max_tunables, "parameter") + " to tune");
    Tunable& tunable = tunables.emplace_back(Tunable{entry.key, entry.location});
    (entry.has("tune") ? read_range : read_choices)(entry, tunable);
  }
  return tunables;
}

}  // namespace tourney::config
