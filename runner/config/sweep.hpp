// Tables of settings or parameters, in which `{ sweep = [...] }` may stand for a value.
#pragma once

#include <string>
#include <vector>

#include "config/node.hpp"
#include "roster/request.hpp"

namespace tourney {

inline constexpr std::size_t max_variants = 1000;

// Every combination of the swept values; the last key changes fastest. `table` may be null. Values
// in `fixed` win over the table's, swept or not.
std::vector<ParamVariant> expand_sweeps(const Node* table, const GivenValues& fixed = {});

// Adds one "KEY=VALUE" from the command line.
void add_assignment(GivenValues& values, const std::string& text, const Place& flag);

}  // namespace tourney
