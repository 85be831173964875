// Converts settings and limits to and from JSON. `Json` is nlohmann::json or ordered_json: as a
// template parameter, it keeps that large header out of this one.
#pragma once

#include <string>
#include <string_view>

#include "core/limits.hpp"
#include "core/values.hpp"

namespace tourney::inline core {

// Compact text, in which invalid UTF-8 becomes U+FFFD.
template <class Json>
std::string dump_json(const Json& json, bool ascii_only = false) {
  return json.dump(-1, ' ', ascii_only, Json::error_handler_t::replace);
}

std::string to_json_text(const Values& values);
// Throws InputError unless `text` is an object of numbers, booleans and strings.
Values values_from_json(std::string_view text);

// An object of the limits that are set, in nanoseconds and bytes.
template <class Json>
Json limits_to_json(const Limits& limits) {
  Json object = Json::object();
  for_each_limit([&]<class T>(const char* key, std::optional<T> Limits::*limit) {
    if (!(limits.*limit)) return;
    if constexpr (std::is_same_v<T, Duration>) {
      object[key] = (limits.*limit)->count();
    } else if constexpr (std::is_same_v<T, Measure>) {
      object[key] = measure_names[static_cast<std::size_t>(*(limits.*limit))];
    } else if constexpr (std::is_same_v<T, TimeControl>) {
      const TimeControl& control = *(limits.*limit);
      object[key] = {{"bank", control.bank.count()},
                     {"increment", control.increment.count()},
                     {"moves", control.moves}};
    } else {
      object[key] = *(limits.*limit);
    }
  });
  return object;
}

template <class Json>
Limits limits_from_json(const Json& object) {
  Limits limits;
  for_each_limit([&]<class T>(const char* key, std::optional<T> Limits::*limit) {
    if (!object.contains(key)) return;
    if constexpr (std::is_same_v<T, Measure>) {
      limits.*limit = object[key] == "wall" ? Measure::wall : Measure::cpu;
    } else if constexpr (std::is_same_v<T, TimeControl>) {
      const auto number = [&](const char* name) {
        return object[key].at(name).template get<std::int64_t>();
      };
      limits.*limit = {Duration(number("bank")), Duration(number("increment")),
                       static_cast<std::uint32_t>(number("moves"))};
    } else {
      (limits.*limit).emplace(object[key].template get<std::uint64_t>());
    }
  });
  return limits;
}

}  // namespace tourney::inline core
