#include "config/sweep.hpp"

#include <fmt/format.h>

#include <set>

#include "core/parsing.hpp"
#include "core/text.hpp"

namespace tourney::config {
namespace {

constexpr std::size_t max_value_bytes = 16 * kib;

const std::vector<Node>& swept_values(const Node& entry) {
  entry.check_keys({"sweep"});
  const Node* sweep = entry.find("sweep");
  if (sweep == nullptr || sweep->kind != Node::Kind::list || sweep->items.empty()) {
    entry.refuse(entry.key + ": a sweep is a list of values, such as { sweep = [2, 3, 4] }");
  }
  check_listed_values(entry.key, *sweep);
  return sweep->items;
}

}  // namespace

void check_listed_values(const std::string& name, const Node& list) {
  const bool is_sweep = list.key == "sweep";
  std::set<std::string> seen;
  for (const Node& item : list.items) {
    if (to_text(item.scalar()).size() > max_name_bytes) {
      item.refuse(fmt::format("{}: a {} is limited to {} bytes", name,
                              is_sweep ? "swept value" : "choice", max_name_bytes));
    }
    if (seen.insert(to_text(item.value)).second) continue;
    item.refuse(fmt::format("{}: the {} has {} twice", name, is_sweep ? "sweep" : "list",
                            in_quotes(to_text(item.value))));
  }
}

std::vector<ParamVariant> expand_sweeps(const Node* table, const LocatedValues& fixed) {
  std::vector<ParamVariant> variants{{"", fixed}};
  if (table == nullptr) return variants;
  std::size_t bytes = 0;
  for (const Node& entry : table->entries()) {
    if (fixed.contains(entry.key)) continue;
    const bool swept = entry.kind == Node::Kind::table;
    bytes += entry.key.size() + (swept ? 0 : to_text(entry.scalar()).size()) + sizeof " = \"\", ";
    if (bytes > max_value_bytes) {
      entry.refuse(
          fmt::format("{} is larger than the limit of {}", table->key, size_text(max_value_bytes)));
    }
    if (!swept) {
      for (ParamVariant& variant : variants)
        variant.params[entry.key] = {entry.value, entry.location};
      continue;
    }
    const std::vector<Node>& values = swept_values(entry);
    if (variants.size() * values.size() > max_variants) {
      entry.refuse("the sweeps make more than the limit of " + plural(max_variants, "variant"));
    }
    std::vector<ParamVariant> combined;
    for (const ParamVariant& so_far : variants) {
      for (const Node& value : values) {
        ParamVariant& variant = combined.emplace_back(so_far);
        variant.params[entry.key] = {value.value, value.location};
        variant.suffix += fmt::format("{}{}={}", so_far.suffix.empty() ? "[" : ",", entry.key,
                                      printable_line(to_text(value.value)));
      }
    }
    variants = std::move(combined);
  }
  for (ParamVariant& variant : variants) variant.suffix += variant.suffix.empty() ? "" : "]";
  return variants;
}

void add_assignment(LocatedValues& values, const std::string& text, const SourceLocation& flag) {
  const std::size_t equals = text.find('=');
  const std::string key(trimmed(std::string_view(text).substr(0, equals)));
  if (equals == std::string::npos || key.empty()) {
    refuse_at(flag, in_quotes(text) + " is not KEY=VALUE");
  }
  const std::string_view written = trimmed(std::string_view(text).substr(equals + 1));
  // "007" may be the value of a text setting. So an integer must print back as it was written.
  const Value typed = value_from_text(written);
  const bool keeps_meaning = to_text(typed) == written || contains(written, '.');
  values[key] = {keeps_meaning ? typed : Value(std::string(written)), flag};
}

}  // namespace tourney::config
