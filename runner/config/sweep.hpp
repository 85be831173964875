// Expands a table of settings or parameters, in which a value may be `{ sweep = [...] }`.
#pragma once

#include <string>
#include <vector>

#include "config/entrant_request.hpp"

namespace tourney::config {

inline constexpr std::size_t max_variants = 1000;

// Every combination of the swept values; the last key changes fastest. `table` may be null. Values
// in `fixed` replace the table's, even swept ones.
std::vector<ParamVariant> expand_sweeps(const Node* table, const LocatedValues& fixed = {});

// Refuses a list of the values of `name` if one is repeated or too long.
void check_listed_values(const std::string& name, const Node& list);

// Adds one "KEY=VALUE" from the command line.
void add_assignment(LocatedValues& values, const std::string& text, const SourceLocation& flag);

}  // namespace tourney::config
