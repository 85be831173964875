// Values as a JSON object, for the database and for players.
#pragma once

#include <string>
#include <string_view>

#include "core/values.hpp"

namespace tourney {

std::string to_json_text(const Values& values);
// Throws InputError unless `text` is an object of numbers, booleans and strings.
Values values_from_json(std::string_view text);

}  // namespace tourney
