// tourney judge PACKAGE --submissions
#pragma once

#include "cli/playing.hpp"

namespace tourney {

// Returns the exit status.
int judge_submissions(JudgeRequest request, Playing& playing, const Invocation& invocation);

}  // namespace tourney
