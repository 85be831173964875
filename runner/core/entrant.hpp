// An entrant: its name, the files of its version, and how to start it as a player.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/limits.hpp"
#include "core/values.hpp"

namespace tourney::inline core {

// All that a worker needs to start a player. Paths are absolute.
struct PlayerSpec {
  // A library: `strategy` in the file `library`. An empty `library` means the game's own file.
  std::string library;
  std::string strategy;
  // Otherwise an executable. command[0] is absolute.
  Strings command;
  std::string dir;
  std::string protocol;
  Strings environment;  // "NAME=value", from its `env` key
  // The cache folder that holds the version's files, or empty if the player runs in place. Each
  // process gets a private, writable copy, and `dir` and the paths in `command` point into it.
  std::string own_folder;

  Strings readable;  // the files and folders that the sandbox lets it read
  Values params;     // for a library: checked, with defaults filled in
  Limits limits;     // the tournament's, overridden by the entrant's own
  bool isolate = false;
  bool sandbox = false;
  bool ponder = false;  // it may compute during a rival's move, on cores of its own

  bool is_library() const { return command.empty(); }
  bool shares_worker() const {
    return is_library() && !isolate && !sandbox && !ponder && !limits.needs_own_process();
  }
  bool operator==(const PlayerSpec&) const = default;
};

// A file whose content is part of a version's hash.
struct EntrantFile {
  std::string name;  // relative, with no "..": where it goes when the version is restored
  std::string path;  // where it is now
  std::string hash;
  std::uint64_t size = 0;
  bool executable = false;
};

// What a class's download and roster say about an entrant. It is no part of the version.
struct Submission {
  std::string student;  // the full name, if it is known
  std::string student_id;
  bool late = false;
  bool missing = false;  // the student is in the roster, and sent nothing

  bool operator==(const Submission&) const = default;
};

struct Entrant {
  std::string name;
  PlayerSpec player;
  // The seats that it can take if seats are not swapped, and whether it can swap.
  SeatMask seats = 0;
  bool can_swap = false;

  // Identifies the version. Users see each new hash under one name as version 1, 2, 3.
  std::string hash;
  // JSON that says how to build and start it. With `files`, this is enough to restore the version.
  std::string recipe;
  std::vector<EntrantFile> files;
  bool files_kept = true;  // false if they are too large to store
  // True if it runs from the user's own files, not from a copy. A change to them must stop it.
  bool plays_in_place = false;
  bool is_stored = false;           // it was asked for as a stored version, such as mine@3
  std::uint32_t stored_number = 0;  // then the 3
  // It has left the roster. Only a ladder lets it play on, and it takes no place.
  bool is_earlier = false;

  Submission submission;
  // For a reference bot: the share of the points, 0 to 1, that an entrant must take from it.
  std::optional<double> pass_mark;

  std::optional<std::uint64_t> source_chars;
  std::optional<std::uint64_t> source_bytes;
  // Why it did not build or start (verdict CE). Such an entrant is listed, but plays no round.
  std::optional<std::string> failure;
};

}  // namespace tourney::inline core
