// Java, whose file names, classes and heap need more care than the other languages'.
#pragma once

#include <string>
#include <vector>

#include "core/limits.hpp"
#include "roster/file_set.hpp"

namespace tourney {

// Renames each source for its public class, as javac insists: alice.java may hold `Main`.
void name_java_sources(std::vector<std::string>& sources, FileSet& files);
std::vector<std::string> java_compile_command(const std::vector<std::string>& sources);
// Throws InputError if no class has a main method.
std::vector<std::string> java_start_command(const std::string& built, const std::string& entry,
                                            const Limits& limits);

}  // namespace tourney
