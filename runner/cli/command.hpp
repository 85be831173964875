// The interface of a subcommand. Each subcommand is one file that defines a Command and registers
// it. This header wraps CLI11, so that those files need not include it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/lists.hpp"

namespace CLI {
class App;
}

namespace tourney::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_negative = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_failure = 3;
inline constexpr int exit_interrupted = 130;

struct Argument {
  std::string names;  // "--jobs,-j", or "CONFIG" for a positional one
  std::string help;
  std::string value_name = {};  // "N"
  bool required = false;
};

class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_(app) {}

  void flag(const Argument& argument, bool& into);
  void text(const Argument& argument, std::string& into);
  void text(const Argument& argument, std::optional<std::string>& into);
  // An option may be repeated; a positional argument takes all remaining words.
  void list(const Argument& argument, Strings& into);
  // One of `choices`, in any letter case.
  void choice(const Argument& argument, const Strings& choices, std::string& into);
  // A whole number, which may be written 5000, 5_000, 5,000 or 5e3.
  void number(const Argument& argument, std::uint64_t min, std::uint64_t max,
              std::optional<std::uint64_t>& into);

 private:
  CLI::App& app_;
};

// What every command is given.
struct Invocation {
  std::string database = "tourney.db";
  bool database_given = false;
  Strings after_dashes;  // all that follows "--", if the command takes it
  Strings words;         // the whole command line

  // "tourney REST", with --db if it was given: for a command that we suggest.
  std::string suggest(const std::string& rest) const;
  // Throws InputError if writing to `path` would harm the database.
  void check_output(const std::string& path) const;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  // Returns the exit status. main() turns exceptions into a status: see core/errors.hpp.
  virtual int run(const Invocation& invocation) = 0;
};

struct CommandInfo {
  const char* name;
  const char* group;  // its heading in the help: "Play", "Read", "Manage" or "Build"
  const char* summary;
  bool takes_command = false;  // "-- COMMAND..."
};

struct CommandEntry {
  CommandInfo info;
  std::unique_ptr<Command> (*make)();
};
std::vector<CommandEntry>& all_commands();

template <class C>
struct Registration {
  explicit Registration(CommandInfo info) {
    all_commands().push_back({info, [] { return std::unique_ptr<Command>(new C); }});
  }
};

}  // namespace tourney::cli
