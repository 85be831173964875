// A book's text, read line by line, and the errors that name a line of it.
#pragma once

#include "../text.hpp"

namespace tourney::chess {

class BookLines {
 public:
  explicit BookLines(std::string_view text) : unread_(text) {}

  // What is left of the current line. A reader removes from its front what it has used.
  std::string_view rest;

  // Returns false at the end of the text.
  bool next() {
    rest = {};
    if (unread_.empty()) return false;
    rest = unread_.substr(0, unread_.find('\n'));
    unread_.remove_prefix(std::min(rest.size() + 1, unread_.size()));
    ++number_;
    // Files that were joined may have a byte order mark on any line.
    if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    if (rest.starts_with('\x1A')) rest.remove_prefix(1);  // the end of a file from DOS
    rest = trimmed(rest);
    if (rest.find('\0') != std::string_view::npos) {
      refuse("this is not plain text; unpack the file, or save it as UTF-8");
    }
    if (rest.find('\r') != std::string_view::npos) {
      refuse("the lines end in CR alone; save the file with LF or CRLF");
    }
    return true;
  }

  std::size_t number() const { return number_; }
  [[noreturn]] void refuse(const std::string& cause) const { refuse_at(number_, cause); }
  [[noreturn]] static void refuse_at(std::size_t line, const std::string& cause) {
    throw sdk::Illegal("line " + std::to_string(line) + ": " + cause);
  }

 private:
  std::string_view unread_;
  std::size_t number_ = 0;
};

}  // namespace tourney::chess
