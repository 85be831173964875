// Works out what the words of a command refer to: an installed tool, a script or another file.
#pragma once

#include <string>

#include "sources/file_set.hpp"

namespace tourney::sources {

// Returns an absolute path, without following a final link. A word with no slash is looked up on
// PATH, in `dir` and then in /usr/games; if it is in none, the result is "".
std::string locate_program(const std::string& word, const std::string& dir);
// Like locate_program, but throws InputError in place of returning "".
std::string require_program(const std::string& word, const std::string& dir);

// Adds the files and folders that `command` names, except its interpreter and system files. Returns
// the command, rewritten to run in a copy of `files`. If the entrant is nothing but a command of
// one word, that program is added even from a system folder, so that its upgrade is a new version.
Strings add_named_files(Strings command, FileSet& files, bool is_whole_entrant = false);
// Throws InputError if `command` gives an interpreter a script that is missing or in UTF-16. Such a
// player would start, and then lose every round.
void check_script(const Strings& command, const std::string& dir);
// "run.sh" for `sh -e run.sh`; "" if the command starts no shell.
std::string shell_script_in(const Strings& command);
// Whether the machine, not the entrant, must provide the command's program. If the command is the
// organiser's, a tool that we do not know counts too.
bool needs_installed_tool(const Strings& command, bool is_organisers);
// A compiler reads only the files on its command line, and their imports.
bool is_compiler(const std::string& word);
// The default name of the entrant that `command` starts.
std::string name_for_command(const Strings& command, const std::string& dir);

}  // namespace tourney::sources
