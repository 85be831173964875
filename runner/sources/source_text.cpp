#include "sources/source_text.hpp"

#include <algorithm>
#include <cctype>

#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/lists.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"

namespace tourney::sources {
namespace {

bool is_name_letter(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '$' || letter >= 0x80;
}

// Returns the position of the closing quote. A ' may have none, as in 1'000.
std::size_t end_of_literal(std::string_view text, std::size_t at) {
  const char quote = text[at];
  for (++at; at < text.size() && text[at] != quote; ++at) {
    if (text[at] == '\n' && quote == '\'') return at - 1;
    if (text[at] == '\\') ++at;
  }
  return at;
}

}  // namespace

std::string read_source(const std::string& path) {
  std::error_code ignored;
  const auto size = std::min<std::uintmax_t>(fs::file_size(path, ignored), mib);
  std::string text = read_file_start(path, size);
  if (text.starts_with(byte_order_mark)) text.erase(0, 3);
  return text;
}

std::vector<std::string_view> trimmed_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(trimmed(take_line(text)));
  return lines;
}

std::string stripped_code(std::string_view text) {
  std::string code;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    char kept = ' ';
    if (rest.starts_with("//")) {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (rest.starts_with("/*")) {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else if (rest[0] == '"' || rest[0] == '\'') {
      at = end_of_literal(text, at);
    } else {
      kept = rest[0];
    }
    code += kept;
  }
  return code;
}

Tokens tokenize(std::string_view code) {
  Tokens tokens;
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t from = at++;
    if (std::isspace(static_cast<unsigned char>(code[from])) != 0) continue;
    while (is_name_letter(code[from]) && at < code.size() && is_name_letter(code[at])) ++at;
    tokens.push_back(code.substr(from, at - from));
  }
  return tokens;
}

Tokens top_level_tokens(std::string_view code) {
  Tokens tokens;
  int depth = 0;
  for (const std::string_view token : tokenize(code)) {
    if (token == "}") --depth;
    if (depth == 0) tokens.push_back(token);
    if (token == "{") ++depth;
  }
  return tokens;
}

std::set<std::string> quoted_strings(std::string_view text) {
  constexpr std::string_view delimiters = "\"'`\n";
  constexpr std::size_t max_length = 255;
  std::set<std::string> strings;
  for (std::size_t open = text.find_first_of(delimiters); open != std::string_view::npos;) {
    const std::size_t close = text.find_first_of(delimiters, open + 1);
    if (close != std::string_view::npos && text[open] == text[close] && text[open] != '\n') {
      const std::string_view inside = text.substr(open + 1, close - open - 1);
      const bool is_text = !contains(inside, '\0');
      if (is_text && !inside.empty() && inside.size() <= max_length) strings.emplace(inside);
    }
    open = close;
  }
  return strings;
}

bool is_java_type_keyword(std::string_view token) {
  return token == "class" || token == "interface" || token == "enum" || token == "record";
}

std::string utf16_advice(const std::string& path, const std::string& name) {
  const std::string mark = read_file_start(path, 2);
  if (mark != "\xFF\xFE" && mark != "\xFE\xFF") return "";
  return name + " is saved as UTF-16; save it as UTF-8";
}

}  // namespace tourney::sources
