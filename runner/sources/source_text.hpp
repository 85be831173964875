// Reads a source file as lines, tokens or string literals, without parsing its language.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::sources {

using Tokens = std::vector<std::string_view>;

// The first MiB of the file, without a byte order mark.
std::string read_source(const std::string& path);
// The results point into `text`.
std::vector<std::string_view> trimmed_lines(std::string_view text);
// Replaces each comment and literal of C, C++, Rust or Java with a blank.
std::string stripped_code(std::string_view text);
// A token is a name, a keyword, a number or one other character. Tokens point into `code`.
Tokens tokenize(std::string_view code);
// Only the tokens outside all braces.
Tokens top_level_tokens(std::string_view code);
// Each short text between two equal quotes on one line. This suits any language.
std::set<std::string> quoted_strings(std::string_view text);
bool is_java_type_keyword(std::string_view token);

// If the file is in UTF-16, a sentence that says so and calls the file `name`. Otherwise "".
std::string utf16_advice(const std::string& path, const std::string& name);

}  // namespace tourney::sources
