#include "roster/imports.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "roster/languages.hpp"
#include "roster/place.hpp"

namespace tourney {
namespace fs = std::filesystem;

namespace {

std::string first_quoted(std::string_view line) {
  const std::size_t open = line.find_first_of("\"'");
  if (open == std::string_view::npos) return "";
  return std::string(line.substr(open + 1, line.find(line[open], open + 1) - open - 1));
}

std::vector<std::string> python_imports(std::string_view line) {
  std::vector<std::string> names;
  if (!line.starts_with("import ") && !line.starts_with("from ")) return names;
  std::istringstream modules(std::string(line.substr(line.find(' '))));
  for (std::string part; std::getline(modules, part, ',');) {
    const std::string_view words = trimmed(part);
    const std::string module(words.substr(0, words.find_first_of(" .;#")));
    if (!module.empty()) names.insert(names.end(), {module + ".py", module + "/"});
    if (line.starts_with("from ")) break;
  }
  return names;
}

std::vector<std::string> javascript_imports(std::string_view line) {
  const std::size_t at = std::min(line.find("require("), line.find("from "));
  const std::string name = at == std::string_view::npos ? "" : first_quoted(line.substr(at));
  if (!name.starts_with('.')) return {};
  return {name, name + ".js"};
}

std::vector<std::string> rust_imports(std::string_view line) {
  if (line.starts_with("pub ")) line.remove_prefix(4);
  if (!line.starts_with("mod ") || !line.ends_with(';')) return {};
  const std::string module(trimmed(line.substr(4, line.size() - 5)));
  return {module + ".rs", module + "/"};
}

std::vector<std::string> c_imports(std::string_view line) {
  if (!line.starts_with('#') || !trimmed(line.substr(1)).starts_with("include")) return {};
  return {first_quoted(line)};
}

}  // namespace

std::vector<std::string> local_imports(const std::string& path) {
  const std::string language = language_of(path);
  const std::string ending = fs::path(path).extension();
  auto* scan = c_imports;
  if (language == "python") {
    scan = python_imports;
  } else if (language == "javascript") {
    scan = javascript_imports;
  } else if (language == "rust") {
    scan = rust_imports;
  } else if (language.empty() && !ending.starts_with(".h") && ending != ".inc") {
    return {};
  }
  std::vector<std::string> found;
  std::istringstream lines(source_text(path));
  for (std::string line; std::getline(lines, line);) {
    for (const std::string& name : scan(trimmed(line))) {
      if (name.empty() || name.starts_with('/')) continue;
      const fs::path beside = fs::path(path).parent_path() / name;
      if (name.ends_with('/') ? is_folder(beside) : is_file(beside)) found.push_back(name);
    }
  }
  return found;
}

std::string add_with_imports(FileSet& files, const std::string& path) {
  std::string name = files.add(path);
  std::vector<fs::path> pending{path};
  std::set<fs::path> seen{path};
  while (!pending.empty() && seen.size() < max_entrant_files) {
    const fs::path file = std::move(pending.back());
    pending.pop_back();
    for (const std::string& imported : local_imports(files.base() / file)) {
      const fs::path next = (file.parent_path() / imported).lexically_normal();
      if (files.excludes(next) || !seen.insert(next).second) continue;
      files.add(next);
      pending.push_back(next);
    }
  }
  return name;
}

}  // namespace tourney
