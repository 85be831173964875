#include "config/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/parsing.hpp"
#include "core/setting_file.hpp"
#include "core/text.hpp"

namespace tourney::config {
namespace {

Value convert_number(const Value& value, const Option& option, const SourceLocation& location,
                     const std::string& what) {
  const bool whole = option.type == ValueType::integer;
  const auto* integer = std::get_if<std::int64_t>(&value);
  const auto* real = std::get_if<double>(&value);
  const bool real_fits =
      real != nullptr && (!whole || (*real == std::trunc(*real) && std::abs(*real) < 0x1p63));
  if (integer == nullptr && !real_fits) {
    refuse_at(location, fmt::format("{} must be a {}number, not {}", what, whole ? "whole " : "",
                                    in_quotes(to_text(value))));
  }
  const double number = integer != nullptr ? static_cast<double>(*integer) : *real;
  if (number < option.min || number > option.max) {
    refuse_at(location, fmt::format("{} must be from {} to {}, not {}", what, option.min,
                                    option.max, to_text(value)));
  }
  if (!whole) return number;
  return integer != nullptr ? *integer : static_cast<std::int64_t>(number);
}

Value convert_value(const LocatedValue& given, const Option& option, std::string_view kind) {
  const std::string what = fmt::format("the {} {}", kind, option.name);
  const std::string text = to_text(given.value);
  if (option.type == ValueType::file) {
    try {
      return cache_setting_file(text);
    } catch (const InputError& error) {
      refuse_at(given.location, what + ": " + error.what());
    }
  }
  if (option.type == ValueType::text) {
    if (option.choices.empty()) return text;
    if (const std::string* choice = find_spelling(text, option.choices)) return *choice;
    refuse_at(given.location, what + ": " + unknown_word("value", text, option.choices));
  }
  Value value = value_from_text(text);
  if (option.type != ValueType::boolean) return convert_number(value, option, given.location, what);
  if (!std::holds_alternative<bool>(value)) {
    refuse_at(given.location,
              fmt::format("{} must be true or false, not {}", what, in_quotes(text)));
  }
  return value;
}

}  // namespace

Values check_values(const LocatedValues& given, const std::vector<Option>& declared,
                    std::string_view kind) {
  Values values;
  for (const auto& entry : given) {
    const auto option =
        std::ranges::find_if(declared, [&](const Option& one) { return one.name == entry.first; });
    if (option == declared.end()) {
      refuse_at(entry.second.location, unknown_word(kind, entry.first, names_in(declared)));
    }
    values[entry.first] = convert_value(entry.second, *option, kind);
  }
  for (const Option& option : declared) {
    if (!option.default_value || values.contains(option.name)) continue;
    values[option.name] =
        convert_value({*option.default_value, "the plugin's default"}, option, kind);
  }
  return values;
}

Values unchecked_values(const LocatedValues& given) {
  Values values;
  for (const auto& [name, one] : given) values[name] = one.value;
  return values;
}

Value value_from_text(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "true" || word == "false") return word == "true";
  if (const auto integer = number_in<std::int64_t>(word)) return *integer;
  if (const auto real = number_in<double>(word)) return *real;
  return std::string(text);
}

}  // namespace tourney::config
