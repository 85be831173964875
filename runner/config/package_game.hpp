// A problem package as a game: its validator built, and its time limit found.
#pragma once

#include <string>

#include "config/config.hpp"
#include "config/game_table.hpp"
#include "external/submissions.hpp"
#include "roster/request.hpp"

namespace tourney {

// All but `info` and `place`. The time limit is missing if the package states none.
GameChoice package_game(const std::string& folder);

// From the slowest case of the accepted solutions. It is measured once and cached, since it is a
// part of a tournament's identity.
Duration derived_time_limit(const GameSpec& game, const Overrides& overrides);

struct SubmissionsRun {
  Tournament tournament;
  Package package;
  std::vector<Submission> entered;  // one for each entrant
  std::vector<Submission> skipped;  // in a language that we do not build
};
// Every labelled solution, on every case.
SubmissionsRun submissions_tournament(const JudgeRequest& request, const Overrides& overrides);

}  // namespace tourney
