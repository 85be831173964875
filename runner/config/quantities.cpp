#include "config/quantities.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/errors.hpp"
#include "core/parsing.hpp"
#include "core/source_location.hpp"

namespace tourney::config {
namespace {

struct QuantityUnit {
  double factor;
  std::vector<std::string_view> spellings;
};

// The sum of "NUMBER UNIT" terms, whose units must get smaller.
std::optional<double> sum_of_terms(std::string_view text, const std::vector<QuantityUnit>& units) {
  const std::string lower = lower_case(text);
  std::optional<double> sum;
  auto allowed = units.begin();
  for (std::string_view rest = trimmed(lower); !rest.empty();) {
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789."));
    const std::string_view after = rest.substr(digits.size());
    const std::string_view unit = after.substr(0, after.find_first_of("0123456789."));
    rest = after.substr(unit.size());
    const auto number = number_in<double>(digits);
    allowed = std::find_if(allowed, units.end(), [&](const QuantityUnit& known) {
      return contains(known.spellings, trimmed(unit));
    });
    if (!number || allowed == units.end()) return std::nullopt;
    sum = sum.value_or(0) + *number * (allowed++)->factor;
  }
  return sum;
}

constexpr double year_ns = 366 * 86400e9;

std::optional<double> nanoseconds_in(std::string_view text) {
  static const std::vector<QuantityUnit> units = {
      {86400e9, {"d", "day", "days"}},
      {3600e9, {"h", "hr", "hrs", "hour", "hours"}},
      {60e9, {"m", "min", "mins", "minute", "minutes"}},
      {1e9, {"s", "sec", "secs", "second", "seconds"}},
      {1e6, {"ms", "msec", "millisecond", "milliseconds"}},
      {1e3, {"us", "µs", "μs", "microsecond", "microseconds"}}};
  return sum_of_terms(text, units);
}

// Also takes "90" and "1:30".
std::optional<double> clock_nanoseconds_in(std::string_view text) {
  if (const auto with_unit = nanoseconds_in(text)) return with_unit;
  const std::size_t colon = text.find(':');
  const bool has_minutes = colon != std::string_view::npos;
  const auto minutes = has_minutes ? number_in<unsigned>(trimmed(text.substr(0, colon))) : 0;
  const auto seconds = number_in<double>(trimmed(has_minutes ? text.substr(colon + 1) : text));
  if (!minutes || !seconds || *seconds < 0 || (has_minutes && *seconds >= 60)) return std::nullopt;
  return (*minutes * 60.0 + *seconds) * 1e9;
}

}  // namespace

Duration parse_duration(std::string_view text) {
  const auto time = nanoseconds_in(text);
  if (!time) {
    throw InputError(in_quotes(text) +
                     R"( is not a time: write a number and a unit, such as "100ms" or "1.5s")");
  }
  if (*time < 1 || *time > year_ns) {
    throw InputError(in_quotes(text) + " is out of range: a time is above zero and at most a year");
  }
  return Duration(std::llround(*time));
}

TimeControl parse_time_control(std::string_view text) {
  constexpr auto none = std::string_view::npos;
  const std::size_t slash = text.find('/');
  const std::string_view times = slash == none ? text : text.substr(slash + 1);
  const std::size_t plus = times.find('+');
  const auto moves = slash == none ? 0 : number_in<std::uint32_t>(trimmed(text.substr(0, slash)));
  const auto bank = clock_nanoseconds_in(times.substr(0, plus));
  const auto increment = plus == none ? 0 : clock_nanoseconds_in(times.substr(plus + 1));
  if (!moves || !bank || !increment || (slash != none && *moves == 0)) {
    throw InputError(
        in_quotes(text) +
        R"( is not a time control: write the seconds and an increment, as in "10+0.1",)"
        R"( or "40/60+0.5" for 60 seconds for each 40 moves)");
  }
  if (*bank < 1 || std::max(*bank, *increment) > year_ns) {
    throw InputError(in_quotes(text) +
                     " is out of range: a clock starts above zero, and a time is at most a year");
  }
  return {Duration(std::llround(*bank)), Duration(std::llround(*increment)), *moves};
}

std::uint64_t parse_size(std::string_view text) {
  static const std::vector<QuantityUnit> units = {
      {0x1p40, {"t", "tb", "tib"}},
      {0x1p30, {"g", "gb", "gib", "gigabyte", "gigabytes"}},
      {0x1p20, {"m", "mb", "mib", "megabyte", "megabytes"}},
      {0x1p10, {"k", "kb", "kib", "kilobyte", "kilobytes"}},
      {1, {"b", "byte", "bytes"}}};
  const auto size = sum_of_terms(text, units);
  if (!size) {
    throw InputError(in_quotes(text) +
                     R"( is not a size: write a number and a unit, such as "512MiB" or "1.5GiB")");
  }
  if (*size < 1 || *size > 0x1p44) {
    throw InputError(in_quotes(text) + " is out of range: a size is from 1 byte to 16 TiB");
  }
  return static_cast<std::uint64_t>(std::llround(*size));
}

}  // namespace tourney::config
