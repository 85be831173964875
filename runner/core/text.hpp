// Formats text for a terminal, a shell or a message. Users' text is escaped, so it stays text.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/lists.hpp"

namespace tourney::inline core {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// How many bytes at the start are valid UTF-8.
std::size_t valid_utf8_size(std::string_view bytes);

// Writes control characters and invalid UTF-8 as \xNN, so that they cannot control a terminal. Line
// feeds and tabs stay.
std::string printable(std::string_view bytes);
// The same, with line feeds and tabs escaped too.
std::string printable_line(std::string_view bytes);
// A short, printable form on one line, for quoting a program's output.
std::string excerpt_of(std::string_view text);

// Quotes one word, or a whole command, for a POSIX shell.
std::string shell_quote(std::string_view word);
std::string shell_join(const Strings& words);

// ` (did you mean "x"?)` if one of `known` is close to `word`, else "".
std::string suggestion(std::string_view word, const Strings& known);

// Replaces every `from`, which must not be empty.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
std::string join(const Strings& parts, std::string_view between = ", ");
// "5,000"
std::string with_commas(std::uint64_t number);
// "1 round", "5,000 rounds"
std::string plural(std::uint64_t number, std::string_view noun);
// "2 s", "105 ms", "3 min 20 s"
std::string duration_text(std::chrono::nanoseconds time);
// "512 MiB"
std::string size_text(std::uint64_t bytes);
// "SIGSEGV"
std::string signal_name(int signal);

}  // namespace tourney::inline core
