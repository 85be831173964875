// The languages that a `source` may be in: how each is recognised, built and started.
#pragma once

#include <string>
#include <vector>

#include "core/limits.hpp"
#include "roster/file_set.hpp"
#include "roster/recipe.hpp"

namespace tourney {

// By its ending: "c", "c++", "rust", "java", "python", "javascript", or "" for any other file.
std::string language_of(const std::string& path);
inline constexpr const char* known_languages = "C, C++, Rust, Java, Python or JavaScript";
inline constexpr const char* built_library = "tourney-library.so";
// Its text without a byte order mark, as far as is worth scanning.
std::string source_text(const std::string& path);

// Fills in `language` and `sources`, and `library` for C or C++ that is written as a plugin. With
// no `entry` it is found among the files. Throws InputError if they are not one program.
void choose_sources(Recipe& recipe, FileSet& files, const std::string& entry);

std::vector<std::string> compile_command(const Recipe& recipe);
// To be run in `built`, where compile_command was.
std::vector<std::string> start_command(const Recipe& recipe, const std::string& built,
                                       const Limits& limits);
// The folder that holds tourney/plugin.hpp.
std::string sdk_folder();

}  // namespace tourney
