#include "sources/command_words.hpp"

#include <algorithm>
#include <set>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/source_location.hpp"
#include "core/text.hpp"
#include "process/executable.hpp"
#include "sources/imports.hpp"
#include "sources/languages.hpp"
#include "sources/source_text.hpp"

namespace tourney::sources {
namespace {

// "python" for /opt/bin/python3.11
std::string tool_name(const std::string& path) {
  const std::string name = fs::path(path).filename();
  return name.substr(0, name.find_last_not_of("0123456789.-") + 1);
}

bool belongs_to_system(const fs::path& path) {
  for (const char* folder :
       {"/bin", "/sbin", "/lib", "/lib64", "/etc", "/dev", "/proc", "/sys", "/usr/bin", "/usr/sbin",
        "/usr/lib", "/usr/include", "/nix", "/snap"}) {
    if (is_within(path.lexically_normal(), folder)) return true;
  }
  return path == "/" || path == "/tmp";
}

bool is_known_tool(const std::string& word) {
  static const std::set<std::string> runners = {
      "python", "pypy", "java",   "node",   "nodejs",  "deno",    "bun",   "ruby",
      "perl",   "php",  "lua",    "luajit", "julia",   "dotnet",  "mono",  "sh",
      "bash",   "env",  "kotlin", "scala",  "uv",      "go",      "cargo", "make",
      "cmake",  "npm",  "mvn",    "gradle", "Rscript", "valgrind"};
  return runners.contains(tool_name(word)) || is_compiler(word);
}

// Whether the first word is a tool that only runs what the other words name.
bool starts_with_tool(const Strings& command) {
  return command.size() > 1 && is_known_tool(command[0]);
}

// Adds the file or folder that `word` names, if any. Returns the word to use in a copy of `files`.
std::string add_if_named(const std::string& word, FileSet& files) {
  const fs::path path = files.base() / word;
  if (word.empty() || files.excludes(word) || belongs_to_system(word)) return word;
  if (!is_file(path) && !is_folder(path)) return word;
  return add_with_imports(files, word);
}

// A path may be the whole word, the value of --option=, or an item of a list with colons.
std::string add_paths_in_word(const std::string& word, FileSet& files) {
  if (is_file(files.base() / word) || word.find_first_of("=:") == std::string::npos) {
    return add_if_named(word, files);
  }
  std::string rewritten;
  for (std::size_t from = 0; from <= word.size();) {
    const std::size_t to = std::min(word.find_first_of("=:", from), word.size());
    const std::string part = word.substr(from, to - from);
    rewritten += word[to] == '=' || part == "." ? part : add_if_named(part, files);
    rewritten += word.substr(to, 1);
    from = to + 1;
  }
  return rewritten;
}

// `java Main` and `python3 -m bot` name their files without the extensions.
void add_implied_files(const std::string& tool, const std::string& word, FileSet& files) {
  if (tool == "python" || tool == "pypy") add_if_named(word + ".py", files);
  if (tool != "java" || contains(word, '/')) return;
  const std::string package = word.substr(0, word.find('.'));
  if (package != word && !package.empty() && is_folder(files.base() / package)) files.add(package);
  if (!is_file(files.base() / (word + ".class"))) return;
  for (const fs::path& file : fs::directory_iterator(files.base())) {
    if (file.extension() == ".class") add_if_named(file.filename(), files);
  }
}

}  // namespace

std::string locate_program(const std::string& word, const std::string& dir) {
  const fs::path local = fs::path(dir) / word;
  // Debian installs game programs there, and leaves the folder out of some users' PATH.
  const fs::path game_program = fs::path("/usr/games") / word;
  const fs::path found =
      process::find_program(word, dir).value_or(is_file(local)          ? local
                                                : is_file(game_program) ? game_program
                                                                        : "");
  std::error_code error;
  const fs::path folder = canonical(found.parent_path(), error);
  return error ? found : folder / found.filename();
}

std::string require_program(const std::string& word, const std::string& dir) {
  std::string path = locate_program(word, dir);
  if (path.empty()) {
    throw InputError(in_quotes(word) + " was not found on PATH, and does not exist in " + dir);
  }
  return path;
}

Strings add_named_files(Strings command, FileSet& files, bool is_whole_entrant) {
  const std::string tool = tool_name(command[0]);
  const std::string program = locate_program(command[0], files.base());
  const bool has_slash = command[0].find('/') != std::string::npos;
  // Such as a plain `make` from /usr/local or conda.
  const bool is_tool_on_path =
      !has_slash && is_known_tool(tool) && !is_within(program, files.base());
  const bool is_the_entrant = is_whole_entrant && command.size() == 1 && !is_known_tool(tool);
  const bool is_system_tool = belongs_to_system(program) && !is_the_entrant;
  if (starts_with_tool(command) || is_tool_on_path || is_system_tool) {
    if (has_slash) command[0] = program;
  } else if (is_file(program)) {
    command[0] = "./" + add_with_imports(files, has_slash ? command[0] : program);
  }
  for (std::size_t at = 1; at < command.size(); ++at) {
    if (command[at - 1] == "-o" && is_compiler(tool)) continue;
    // "." is a search path here. Adding it would add the whole project, with its results and logs.
    if (command[at] == "." && (tool == "java" || command[at - 1] == "-I")) continue;
    add_implied_files(tool, command[at], files);
    command[at] = add_paths_in_word(command[at], files);
  }
  return command;
}

void check_script(const Strings& command, const std::string& dir) {
  if (!starts_with_tool(command)) return;
  for (std::size_t at = 1; at < command.size(); ++at) {
    const std::string& word = command[at];
    if (word == "-c" || word == "-e" || word == "-m") return;
    if (word.starts_with('-')) continue;
    const bool names_script =
        !language_of(word).empty() || word.ends_with(".sh") || word.ends_with(".jar");
    if (!names_script) return;
    const fs::path path = fs::path(dir) / word;
    if (!is_file(path)) throw InputError(in_quotes(word) + " does not exist in " + dir);
    const std::string advice = utf16_advice(path, printable_line(word));
    if (!advice.empty()) throw InputError(advice);
    return;
  }
}

std::string shell_script_in(const Strings& command) {
  if (command.empty() || !matches_any(tool_name(command[0]), {"sh", "bash", "dash", "zsh"})) {
    return "";
  }
  const auto script = std::find_if(command.begin() + 1, command.end(),
                                   [](const std::string& word) { return !word.starts_with('-'); });
  return script == command.end() ? "" : *script;
}

bool needs_installed_tool(const Strings& command, bool is_organisers) {
  const std::string& word = command.at(0);
  if (contains(word, '/')) return false;
  return is_known_tool(word) || (is_organisers && !contains(word, '.') && command.size() > 1);
}

bool is_compiler(const std::string& word) {
  return matches_any(tool_name(word),
                     {"cc", "c++", "gcc", "g++", "clang", "clang++", "rustc", "javac"});
}

std::string name_for_command(const Strings& command, const std::string& dir) {
  if (!starts_with_tool(command)) return fs::path(command[0]).stem();
  for (std::size_t at = 1; at < command.size(); ++at) {
    if (is_file(fs::path(dir) / command[at])) return fs::path(command[at]).stem();
  }
  const bool plain = command.back().find_first_of(" \n/") == std::string::npos;
  return plain ? command.back() : tool_name(command[0]);
}

}  // namespace tourney::sources
