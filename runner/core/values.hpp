// The named values that hold a game's settings or an entrant's parameters.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "core/lists.hpp"

namespace tourney::inline core {

using Value = std::variant<bool, std::int64_t, double, std::string>;
using Values = std::map<std::string, Value>;

// A `file` is a text that holds a path.
enum class ValueType : std::uint8_t { integer, real, boolean, text, file };

// A setting or parameter as a plugin declares it.
struct Option {
  std::string name;
  std::string summary;
  ValueType type = ValueType::text;
  std::optional<std::string> default_value;
  Strings choices;
  double min = 0;
  double max = 0;
};

// As the ABI passes it: a decimal number, "true", "false", or the text itself.
std::string to_text(const Value& value);
// "n=20, opening=8"
std::string to_text(const Values& values);

}  // namespace tourney::inline core
