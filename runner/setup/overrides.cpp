#include "setup/overrides.hpp"

#include <algorithm>

#include "config/options.hpp"
#include "config/tournament_keys.hpp"
#include "core/parsing.hpp"
#include "core/records.hpp"
#include "core/text.hpp"

namespace tourney::setup {

std::optional<std::uint64_t> read_seed(const config::Node* seed, const Overrides& overrides) {
  if (seed == nullptr && !overrides.seed) return 1;
  const std::string text = overrides.seed ? *overrides.seed : to_text(seed->scalar());
  if (lower_case(trimmed(text)) == "secret") return std::nullopt;
  const Value value = config::value_from_text(text);
  const auto* number = std::get_if<std::int64_t>(&value);
  if (number == nullptr || static_cast<std::uint64_t>(*number) >= json_safe_limit) {
    refuse_at(overrides.seed ? "--seed" : seed->location,
              "the seed must be a whole number from 0 to 2^53 - 1, or \"secret\", not " +
                  in_quotes(text));
  }
  return *number;
}

std::uint64_t read_max_log(const config::Node* size, const Overrides& overrides) {
  if (size == nullptr && !overrides.max_log) return default_max_log;
  const config::Node node = overrides.max_log
                                ? config::Node{config::Node::Kind::scalar, "max_log", "--max-log",
                                               config::value_from_text(*overrides.max_log)}
                                : *size;
  if (node.size() > highest_max_log)
    node.refuse("max_log may be at most " + size_text(highest_max_log));
  return node.size();
}

Limits limits_from_flags(const Overrides& overrides) {
  config::Node table;
  for (const auto& [key, text] : overrides.limits) {
    const std::string flag = key == "time_control"  ? "--clock"
                             : key == "time_margin" ? "--clock-margin"
                                                    : "--" + replaced(key, "_", "-");
    if (!text) continue;
    table.items.push_back({config::Node::Kind::scalar, key, flag, config::value_from_text(*text)});
  }
  return config::read_limits(&table);
}

}  // namespace tourney::setup
