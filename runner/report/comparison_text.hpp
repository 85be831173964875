// Comparisons and a match's findings, printed to stdout. For a person, the sentence comes last.
#pragma once

#include <functional>
#include <string>

#include "report/findings.hpp"
#include "report/table.hpp"

namespace tourney {

// Makes a whole command of "rerun 10000000007".
using Suggest = std::function<std::string(const std::string&)>;

void print_comparison(const Comparison& comparison, OutputFormat format, const Suggest& suggest);
void print_findings(const Findings& findings, OutputFormat format, const Suggest& suggest);
// The sentences alone.
void say_findings(const Findings& findings);

}  // namespace tourney
