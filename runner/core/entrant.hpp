// Who plays, and how each is started.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/limits.hpp"
#include "core/values.hpp"

namespace tourney {

// All that a worker needs to seat a player. Paths are absolute.
struct PlayerSpec {
  // A library: `strategy` in `library`, or in the game's own if that is empty.
  std::string library;
  std::string strategy;
  // Otherwise an executable. command[0] is absolute.
  std::vector<std::string> command;
  std::string dir;
  std::string protocol;
  std::vector<std::string> environment;  // "NAME=value", from its `env` key
  // The folder in the cache that holds its version's files. Each process gets a private, writable
  // copy, to which `dir` and the paths in `command` then lead. Empty if it plays where it is.
  std::string own_folder;

  std::vector<std::string> readable;  // its own files and folders: what the sandbox shows it
  Values params;                      // a library's are checked, with defaults filled in
  Limits limits;                      // the tournament's, with its own on top
  bool isolate = false;
  bool sandbox = false;
  bool ponder = false;  // it may compute during a rival's move, on cores of its own

  bool is_library() const { return command.empty(); }
  bool shares_worker() const { return is_library() && !isolate && !sandbox && !ponder; }
  bool operator==(const PlayerSpec&) const = default;
};

// One of the files that make a version what it is.
struct EntrantFile {
  std::string name;  // relative, with no "..": where it goes when the version is restored
  std::string path;  // where it is now
  std::string hash;
  std::uint64_t size = 0;
  bool executable = false;
};

struct Entrant {
  std::string name;
  PlayerSpec player;
  // The seats that it can take at the tournament's table, without and with swapping.
  Seats seats = 0;
  bool can_swap = false;

  // Its identity: people see each new hash of a name as version 1, 2, 3.
  std::string hash;
  // JSON from which, with `files`, config/ makes the same entrant again.
  std::string recipe;
  std::vector<EntrantFile> files;
  bool files_kept = true;  // false if they are too large to store
  // Whether it plays from `files` where they are, so that a change to them must stop it.
  bool plays_in_place = false;
  bool is_stored = false;  // it was asked for as a stored version, such as mine@3

  std::optional<std::uint64_t> source_chars;
  std::optional<std::uint64_t> source_bytes;
  // CE: why it did not build or start. It is listed, and plays no round.
  std::optional<std::string> failure;
};

}  // namespace tourney
