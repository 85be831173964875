// Whether this machine's compilers and interpreters work. If not, that is a Failure: no entrant is
// to blame.
#pragma once

#include <string>

#include "roster/build_step.hpp"

namespace tourney {

// Throws Failure unless `tool` is on PATH.
void require_tool(const std::string& tool);
// After a failed build. Builds a correct program with the same compiler, if it is one of ours, and
// looks for any of them that the build says it lacks.
void require_working_compiler(const std::string& tool, const FailedStep& failed, bool sandbox);
// Starts the language's interpreter or JVM, if it has one: once in the life of this process.
void require_working_interpreter(const std::string& language, bool sandbox);

}  // namespace tourney
