// Small helpers for the text of books and engines.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tourney/input.hpp>

namespace tourney::chess {

constexpr bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lower_case(std::string_view text) {
  std::string small(text);
  std::ranges::transform(small, small.begin(), lower);
  return small;
}

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Removes the first word and returns it. It is empty at the end.
inline std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_blank(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

inline std::optional<std::int64_t> integer_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

inline std::string quote(std::string_view text) { return sdk::Input::quote(text); }

// An entrant's parameter as a number. `what` names it in the error.
inline std::int64_t whole_number_within(std::string_view text, std::int64_t min, std::int64_t max,
                                        const std::string& what) {
  const auto number =
      integer_in(trimmed(text.substr(0, text.size() - (text.ends_with(".0") ? 2 : 0))));
  if (number && *number >= min && *number <= max) return *number;
  throw sdk::Illegal(what + " must be a whole number from " + std::to_string(min) + " to " +
                     std::to_string(max) + ", not " + quote(text));
}

}  // namespace tourney::chess
