#include "cli/command.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "db/database_files.hpp"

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
  if (!db::belongs_to_database(path, database)) return;
  throw InputError(
      printable_line(path) +
      " is the database, or a file that belongs to it: the output needs a file of its own");
}

}  // namespace tourney::cli
