// An entrant as a config or a command line asks for it, before any file is looked at.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "config/node.hpp"
#include "config/options.hpp"
#include "config/tunable.hpp"
#include "core/entrant.hpp"
#include "core/text.hpp"

namespace tourney::config {

inline constexpr std::size_t max_entrants = 2000;

inline void check_entrant_count(std::size_t count, const SourceLocation& location) {
  if (count <= max_entrants) return;
  refuse_at(location, "more than the limit of " + plural(max_entrants, "entrant"));
}

// Which errors give the entrant the verdict CE. Any other error stops the command.
enum class FailurePolicy : std::uint8_t { stop, tolerate_build_error, tolerate_any_error };

// One choice of parameters.
struct ParamVariant {
  std::string suffix;  // added to the name: "[depth=2]"
  LocatedValues params;
  std::set<std::string> filled_in = {};  // those that a {name} has put into a command or a build
};

struct EntrantRequest {
  std::string name;
  bool is_named = false;  // by the user, as in new=bot.cpp
  SourceLocation location;
  std::string folder;  // absolute; the paths below are relative to it

  std::string strategy;
  std::string plugin;  // with `build`, relative to the folder in which the build runs
  Strings command;
  std::string source;
  std::string entry;                     // the main file in a `source` folder
  std::map<std::string, Strings> flags;  // for a `source`, by language
  Strings build;
  std::optional<std::int64_t> stored_version;
  std::string alias;  // how a stored version was asked for: "mine@37"
  std::string dir;
  Strings files;
  Strings ignore;
  // A problem package's folders of files to build a `source` with, by language; "" for the others.
  std::map<std::string, std::string> includes;

  std::string protocol;
  SourceLocation protocol_location;
  std::vector<ParamVariant> variants{{}};
  std::vector<Tunable> tunables;  // each variant has their start values
  std::map<std::string, std::string> env;
  Limits limits;  // these override the tournament's
  bool ponder = false;
  bool isolate = false;
  std::optional<bool> sandbox;

  std::string roster;  // the CSV file that lists a class
  SourceLocation roster_location;
  Submission submission;
  std::optional<double> pass_mark;
  std::optional<std::string> failure;  // if it is already known that it cannot play
  bool is_unpacked = false;  // `source` is in the cache, and came from a zip or a download

  FailurePolicy failure_policy = FailurePolicy::stop;
  bool is_submission = false;  // matched by a pattern, so it may use only its own files
  bool is_jury = false;        // the contest's own opponent, which the contest's limits exclude
};

}  // namespace tourney::config
