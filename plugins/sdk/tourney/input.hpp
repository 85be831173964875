// A program's output, as a protocol's `read` sees it.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "values.hpp"

namespace tourney::sdk {

// Each getter is empty while its piece has not arrived whole. What `read` takes is used up only if
// it returns a move or calls `commit`; otherwise it is offered again, with more.
class Input {
 public:
  Input(std::string_view bytes, unsigned state) : bytes_(bytes), state_(state) {}

  bool paused() const { return state_ == TOURNEY_PAUSED; }
  bool closed() const { return state_ == TOURNEY_CLOSED; }

  // The next run of non-blank bytes, over any line ends.
  std::optional<std::string_view> token() {
    while (at_ < bytes_.size() && blank(bytes_[at_])) ++at_;
    if (taken_nothing_) used_ = at_;
    std::size_t end = at_;
    while (end < bytes_.size() && !blank(bytes_[end])) ++end;
    if (end == at_ || (end == bytes_.size() && !closed())) return std::nullopt;
    return take(end, end);
  }

  // The next token, which must be a 64-bit integer.
  std::optional<std::int64_t> integer() {
    const auto word = token();
    if (!word) return std::nullopt;
    const bool plus = word->size() > 1 && word->front() == '+' && (*word)[1] != '-';
    const char* last = word->data() + word->size();
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(word->data() + (plus ? 1 : 0), last, value);
    if (error != std::errc{} || end != last) {
      throw Illegal("expected a 64-bit integer, but it printed " + quote(*word));
    }
    return value;
  }

  // The next `count` integers, once all of them have arrived.
  template <std::size_t count>
  std::optional<std::array<std::int64_t, count>> integers() {
    std::array<std::int64_t, count> values{};
    for (std::int64_t& value : values) {
      const auto next = integer();
      if (!next) return std::nullopt;
      value = *next;
    }
    return values;
  }

  // Which of `words` the next token is, whatever its letter case.
  std::optional<std::size_t> one_of(std::span<const std::string_view> words) {
    const auto word = token();
    if (!word) return std::nullopt;
    const auto alike = [](char a, char b) { return lower(a) == lower(b); };
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (std::equal(word->begin(), word->end(), words[i].begin(), words[i].end(), alike)) return i;
    }
    std::string expected = "expected one of ";
    for (const std::string_view known : words) expected.append(known).append(", ");
    throw Illegal(expected + "but it printed " + quote(*word));
  }

  // The next line, without its LF or CRLF.
  std::optional<std::string_view> line() {
    const std::size_t end = std::min(bytes_.find('\n', at_), bytes_.size());
    if (end == bytes_.size() && (!closed() || end == at_)) return std::nullopt;
    const bool crlf = end > at_ && bytes_[end - 1] == '\r';
    return take(end - (crlf ? 1 : 0), std::min(end + 1, bytes_.size()));
  }

  // All that is there.
  std::string_view rest() { return take(bytes_.size(), bytes_.size()); }

  void commit() {
    used_ = at_;
    taken_nothing_ = true;
  }
  std::size_t used() const { return used_; }

  // A short quotation for a message, with all but printable ASCII as \xNN.
  static std::string quote(std::string_view text) {
    constexpr std::size_t longest = 40;
    constexpr std::string_view digits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char letter : text.substr(0, longest)) {
      const auto byte = static_cast<unsigned char>(letter);
      if (byte >= ' ' && byte <= '~') {
        quoted += letter;
      } else {
        quoted += {'\\', 'x', digits[byte >> 4U], digits[byte & 15U]};
      }
    }
    return quoted + (text.size() > longest ? "\"..." : "\"");
  }

 private:
  static bool blank(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
  static int lower(char byte) { return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte; }
  std::string_view take(std::size_t end, std::size_t next) {
    const std::string_view piece = bytes_.substr(at_, end - at_);
    at_ = next;
    taken_nothing_ = false;
    return piece;
  }

  std::string_view bytes_;
  unsigned state_;
  std::size_t at_ = 0;
  std::size_t used_ = 0;
  bool taken_nothing_ = true;
};

}  // namespace tourney::sdk
