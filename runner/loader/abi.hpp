// Small conversions between the C ABI and C++.
#pragma once

#include <tourney/abilities.h>

#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/records.hpp"

namespace tourney::loader {

// Whether a plugin's struct, which may be from an older header, is long enough to hold a field.
template <class Struct, class Field>
bool has_field(const Struct* given, Field Struct::*field) {
  const auto* end = reinterpret_cast<const char*>(&(given->*field) + 1);
  return end - reinterpret_cast<const char*>(given) <= given->size;
}

template <class... Pointers>
bool all_set(Pointers... pointers) {
  return ((pointers != nullptr) && ...);
}

template <class Item>
std::vector<const Item*> to_vector(const Item* const* list) {
  std::vector<const Item*> items;
  for (; list != nullptr && *list != nullptr; ++list) items.push_back(*list);
  return items;
}

// Returns a game's or strategy's ability, or null unless it has all fields up to `last`.
template <class Owner, class Ability, class Field>
const Ability* ability_of(const Owner& owner, const char* id, Field Ability::*last) {
  if (owner.ability == nullptr) return nullptr;
  const auto* found = static_cast<const Ability*>(owner.ability(id));
  return found != nullptr && has_field(found, last) ? found : nullptr;
}

template <class Plain>
std::string_view bytes_of(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

inline std::string text_or_empty(const char* text) { return text == nullptr ? "" : text; }

// The sink appends to `text`, which must outlive it.
tourney_sink sink_into(std::string& text);

// A list of tourney_value with all that it points to, except the names.
class AbiValues {
 public:
  explicit AbiValues(const Values& values);
  AbiValues(const AbiValues&) = delete;
  const tourney_value* get() const { return list_.data(); }

 private:
  Strings texts_;
  std::vector<tourney_value> list_;
};

// A tourney_setup with all that it points to.
class AbiSetup {
 public:
  AbiSetup(const GameSetup& setup, const Values& params);
  AbiSetup(const AbiSetup&) = delete;
  const tourney_setup* get() const { return &setup_; }

 private:
  AbiValues settings_;
  AbiValues params_;
  tourney_setup setup_;
};

// Adds a metric to a round's list, or replaces the one with the same seat and name. Ignores an
// empty, long or unprintable name, a value that is not finite, and more than 64 names for a seat.
void set_metric(std::vector<MetricRow>& round, std::int32_t seat, std::string_view name,
                double value);
// Asks a game or strategy for its metrics. Returns false if it fails.
bool collect_metrics(const tourney_metrics& ability, void* self, std::vector<MetricRow>& round,
                     std::optional<std::int32_t> seat);

}  // namespace tourney::loader
