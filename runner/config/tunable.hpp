// A parameter that `tourney tune` may change: `{ tune = [LOW, HIGH] }` or `{ choices = [...] }`.
#pragma once

#include <string>
#include <vector>

#include "config/node.hpp"

namespace tourney::config {

inline constexpr std::size_t max_tunables = 64;

struct Tunable {
  std::string name;
  SourceLocation location;
  std::vector<Value> choices;  // if it is empty, the range applies
  double low = 0;
  double high = 0;
  bool is_integer = false;
  bool is_logarithmic = false;
  Value start;

  // A number of the range, in the parameter's type.
  Value value_of(double number) const;
  // Values that show whether a strategy accepts all that tuning may try.
  std::vector<Value> samples() const;
};

bool is_tunable(const Node& entry);
// Reads the tunable entries of a table of parameters, in order. `table` may be null.
std::vector<Tunable> read_tunables(const Node* table);

}  // namespace tourney::config
