// A value in a config, with its key and line. A getter throws InputError for a bad value.
#pragma once

#include <string>
#include <vector>

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "core/source_location.hpp"
#include "core/values.hpp"

namespace tourney::config {

inline constexpr std::size_t max_name_bytes = 200;

struct Node {
  enum class Kind : std::uint8_t { scalar, list, table };

  Kind kind = Kind::table;
  std::string key;  // an item of a list has the list's key
  SourceLocation location;
  Value value;
  std::vector<Node> items;  // in the order written

  [[noreturn]] void refuse(const std::string& cause) const;
  // Calls `action`, and adds this value's location and key to an InputError from it.
  template <class Action>
  auto with_location(Action action) const {
    try {
      return action();
    } catch (const InputError& error) {
      refuse_at(location, key + ": " + error.what());
    }
  }

  // For a table. `check_keys` refuses any other key, and suggests a close one.
  void check_keys(const Strings& keys) const;
  const std::vector<Node>& entries() const;
  const Node* find(std::string_view name) const;
  bool has(std::string_view name) const { return find(name) != nullptr; }
  // Each sets `into` only if the table has the key.
  void read(std::string_view name, std::string& into) const;
  void read(std::string_view name, bool& into) const;
  template <class Integer>
  void read(std::string_view name, Integer& into, std::uint64_t min, std::uint64_t max) const {
    if (const Node* node = find(name)) into = node->integer(min, max);
  }

  const Value& scalar() const;
  std::string text() const;  // never empty
  std::string name() const;  // of an entrant or a tournament
  std::string choice(const Strings& known) const;
  bool boolean() const;
  double number_or_nan() const;  // never throws
  std::uint64_t integer(std::uint64_t min, std::uint64_t max) const;
  double real(double min, double max) const;
  Duration duration() const;
  std::uint64_t size() const;
  // A list of strings, or one.
  Strings texts() const;
  // A list of words, or one string to be split.
  Strings command() const;
};

}  // namespace tourney::config
