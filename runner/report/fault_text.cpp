#include "report/fault_text.hpp"

#include <fmt/format.h>

#include "core/parsing.hpp"
#include "core/text.hpp"

namespace tourney::report {

std::string indented_lines(std::string_view text, std::string_view indent) {
  std::string lines;
  while (!text.empty()) lines += fmt::format("{}{}\n", indent, printable(take_line(text)));
  return lines;
}

std::string main_line(const std::string& reason) {
  const std::size_t error = reason.find("error");
  const std::size_t start = error == std::string::npos ? 0 : reason.rfind('\n', error) + 1;
  return printable_line(reason.substr(start, reason.find('\n', start) - start));
}

std::string fault_text(const SeatRow& seat) {
  std::string text = fmt::format("{}, {}", code_of(seat.verdict), meaning_of(seat.verdict));
  if (seat.forfeit_ply) text += fmt::format(", after ply {}", *seat.forfeit_ply);
  text += "\n" + indented_lines(seat.reason, "  ");
  if (!seat.evidence) return text;
  const Evidence& evidence = *seat.evidence;
  if (evidence.signal != 0) text += "  Signal: " + signal_name(evidence.signal) + "\n";
  const auto add_block = [&](const char* title, const std::string& block) {
    if (!block.empty()) text += fmt::format("  {}:\n{}", title, indented_lines(block, "    "));
  };
  add_block("It printed", evidence.output);
  add_block("The last lines (> to it, < from it)", evidence.dialogue);
  add_block("The end of its stderr", evidence.errors);
  return text;
}

}  // namespace tourney::report
