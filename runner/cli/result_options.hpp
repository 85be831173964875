// The options that commands which read or print results have in common.
#pragma once

#include <optional>
#include <string>

#include "analysis/slice.hpp"
#include "cli/command.hpp"
#include "db/reader.hpp"
#include "report/printer.hpp"

namespace tourney::cli {

// --format table|csv|json|markdown, --json and --verbose.
class FormatOption {
 public:
  void declare(Arguments& arguments);
  report::OutputFormat get() const;
  // For a command that has a short form and a long one.
  void declare_verbose(Arguments& arguments);
  report::Style style() const { return {get(), verbose_}; }

 private:
  std::string name_ = "table";
  bool json_ = false;
  bool verbose_ = false;
};

// --objective and --strict.
class ScoringOption {
 public:
  void declare(Arguments& arguments);
  Scoring get() const;

 private:
  std::string objective_;
  bool strict_ = false;
};

// --tournament ID|NAME. The default is the latest tournament.
class TournamentOption {
 public:
  void declare(Arguments& arguments);
  bool given() const { return !which_.empty(); }
  const std::string& text() const { return which_; }
  db::StoredTournament get(const db::Reader& reader) const { return reader.tournament(which_); }

 private:
  std::string which_;
};

// --where and --by.
void declare_slice_flags(Arguments& arguments, analysis::SliceOptions& into);

// --game PATH. A database may come from anyone, so a path in it is never loaded: a bundled game is
// found by name, and any other plugin must be named by the user.
class GameOption {
 public:
  void declare(Arguments& arguments);
  // Returns the stored game in a form that is safe to give a worker. Returns nothing if --game is
  // needed or names another game. An executable referee loses its command, path and folder.
  std::optional<GameSpec> find(const GameSpec& stored) const;
  // The same, but throws an InputError that holds `advice`.
  GameSpec require(const GameSpec& stored, const Invocation& invocation) const;
  // Why the game cannot be loaded, and the user's command with --game added.
  std::string advice(const GameSpec& stored, const Invocation& invocation) const;

 private:
  std::string path_;
  mutable std::optional<std::string> named_game_;  // caches the name of the game at `path_`
};

}  // namespace tourney::cli
