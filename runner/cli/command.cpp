#include "cli/command.hpp"

#include <algorithm>
#include <system_error>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace tourney::cli {

std::vector<CommandEntry>& all_commands() {
  static std::vector<CommandEntry> commands;
  return commands;
}

std::string Invocation::suggest(const std::string& rest) const {
  const std::size_t name_end = std::min(rest.find(' '), rest.size());
  const std::string option = database_given ? " --db " + shell_quote(database) : "";
  return shell_quote(words.front()) + " " + rest.substr(0, name_end) + option +
         rest.substr(name_end);
}

void Invocation::check_output(const std::string& path) const {
  std::error_code missing;
  if (fs::equivalent(path, database, missing))
    throw InputError(path + " is the database: the output needs a file of its own");
}

}  // namespace tourney::cli
