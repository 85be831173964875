// What to tell an author whose files were saved or entered in a way that cannot work.
#pragma once

#include <string>

#include "roster/build_step.hpp"
#include "roster/draft.hpp"

namespace tourney {

// The whole message for a failed build: what to do about it, and the compiler's words.
std::string failed_build_text(const Draft& draft, const FailedStep& failed);
// Throws BuildError for what passes Python's syntax check, and yet does not start.
void check_python_encoding(const Draft& draft);
// For what may fail only in play: a module in UTF-16, or a shell script with CRLF. Else "".
std::string saving_advice(const Draft& draft);

}  // namespace tourney
