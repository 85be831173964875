// Describes a player's fault for a person. The text is safe for a terminal.
#pragma once

#include <string>

#include "core/records.hpp"

namespace tourney::report {

// The verdict on one line, then the reason and the evidence.
std::string fault_text(const SeatRow& seat);
// The line with the first error, or else the first line. A compiler's message can fill pages.
std::string main_line(const std::string& reason);
// Puts `indent` before each line, and a line feed after it.
std::string indented_lines(std::string_view text, std::string_view indent);

}  // namespace tourney::report
