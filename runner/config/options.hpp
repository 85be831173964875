// Checks settings and parameters against the options that a plugin declares.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/source_location.hpp"
#include "core/values.hpp"

namespace tourney::config {

struct LocatedValue {
  Value value;
  SourceLocation location;
};
using LocatedValues = std::map<std::string, LocatedValue>;

// Converts each value to its declared type, and adds defaults. `kind` is "setting" or "parameter".
// A file's path becomes its label: see core/setting_file.hpp.
Values check_values(const LocatedValues& given, const std::vector<Option>& declared,
                    std::string_view kind);
// For a program, which declares nothing.
Values unchecked_values(const LocatedValues& given);
// Guesses the type: boolean, integer, real, or else text.
Value value_from_text(std::string_view text);

}  // namespace tourney::config
