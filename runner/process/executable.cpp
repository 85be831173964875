#include "process/executable.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "core/files.hpp"
#include "core/text.hpp"

namespace tourney::process {
namespace {

constexpr std::size_t shebang_bytes = 256;  // the kernel reads no more of a script

bool is_runnable_file(const std::string& path) {
  return is_file(path) && access(path.c_str(), X_OK) == 0;
}

std::string from_folder(const std::string& dir, const std::string& path) {
  return fs::absolute(fs::path(dir) / path);
}

std::optional<std::string> script_problem(const std::string& path, const std::string& dir) {
  const std::string head = read_file_start(path, shebang_bytes);
  if (head.starts_with(std::string(byte_order_mark) + "#!")) {
    return "has a byte order mark before its #! line; save it as UTF-8 without a BOM";
  }
  if (!head.starts_with("#!")) {
    // A binary may have a format that this machine has registered; only exec can tell.
    if (contains(head, '\0')) return std::nullopt;
    return "has no #! line; add one, or put its interpreter first in the command";
  }
  if (head.substr(0, head.find('\n')).ends_with('\r')) {
    return "has a #! line that ends in CRLF; save it with Unix line endings";
  }
  const Strings interpreters = interpreters_of(path);
  if (interpreters.empty()) return "has a #! line that names no interpreter";
  for (std::size_t index = 0; index < interpreters.size(); ++index) {
    const std::string& name = interpreters[index];
    // The kernel does not search PATH; env does.
    const auto found = index == 0 ? from_folder(dir, name) : find_program(name, dir);
    if (!found || !is_runnable_file(*found)) {
      return fmt::format("needs the interpreter {}, which is missing", printable_line(name));
    }
  }
  return std::nullopt;
}

std::optional<std::string> problem_with(const std::string& word, const std::string& dir) {
  const std::optional<std::string> path = find_program(word, dir);
  if (!path) {
    if (word.empty() || access(from_folder(dir, word).c_str(), F_OK) != 0) {
      return "was not found on PATH";
    }
    return fmt::format("was not found on PATH (did you mean \"./{}\"?)", printable_line(word));
  }
  struct stat status {};
  if (stat(path->c_str(), &status) != 0) {
    if (errno == ENOENT) return "does not exist";
    return fmt::format("cannot be reached: {}", std::strerror(errno));
  }
  if (S_ISDIR(status.st_mode)) return "is a folder, not a program";
  if (!is_runnable_file(*path)) return "is not executable (try chmod +x)";
  if (status.st_size == 0) return "is an empty file";
  if (access(path->c_str(), R_OK) != 0) return std::nullopt;
  return script_problem(*path, dir);
}

}  // namespace

std::optional<std::string> find_program(const std::string& word, const std::string& dir) {
  if (contains(word, '/')) return from_folder(dir, word);
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string candidate = (folder.empty() ? "." : folder) + '/' + word;
    if (!candidate.starts_with('/')) candidate = from_folder(dir, candidate);
    if (is_runnable_file(candidate)) return candidate;
  }
  return std::nullopt;
}

std::optional<std::string> why_not_executable(const std::string& word, const std::string& dir) {
  if (!dir.empty() && !is_folder(dir)) {
    return fmt::format("the folder \"{}\" does not exist", printable_line(dir));
  }
  const std::optional<std::string> problem = problem_with(word, dir);
  if (!problem) return std::nullopt;
  return fmt::format("\"{}\" {}", printable_line(word), *problem);
}

Strings interpreters_of(const std::string& path) {
  const std::string head = read_file_start(path, shebang_bytes);
  if (!head.starts_with("#!")) return {};
  std::istringstream line(head.substr(2, head.find('\n') - 2));
  std::string first;
  if (!(line >> first)) return {};
  if (first.ends_with("/env")) {
    for (std::string word; line >> word;) {
      if (word == "-S" || contains(word, '=')) continue;
      if (word.starts_with('-')) break;  // an option may take the next word
      return {first, word};
    }
  }
  return {first};
}

}  // namespace tourney::process
