#include "roster/languages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "roster/imports.hpp"
#include "roster/java.hpp"
#include "roster/place.hpp"

namespace tourney {
namespace fs = std::filesystem;

namespace {

using Sources = std::vector<std::string>;

constexpr const char* built_program = "tourney-program";

// How likely a file is to be where a program starts; lower is likelier.
std::ptrdiff_t entry_rank(const std::string& name) {
  static const Sources usual = {"main", "__main__", "solution", "bot", "index"};
  return std::find(usual.begin(), usual.end(), lower_case(fs::path(name).stem().string())) -
         usual.begin();
}

// The one of `names` with the most usual name for an entry, if there is just one.
std::string likeliest_entry(Sources names) {
  std::stable_sort(names.begin(), names.end(),
                   [](const auto& a, const auto& b) { return entry_rank(a) < entry_rank(b); });
  const bool tied = names.size() > 1 && entry_rank(names[0]) == entry_rank(names[1]);
  return names.empty() || tied ? "" : names[0];
}

std::string language_among(const std::map<std::string, Sources>& by_language) {
  if (by_language.empty()) throw InputError(fmt::format("it holds no {} source", known_languages));
  if (by_language.size() == 1) return by_language.begin()->first;
  Sources all;
  Sources languages;
  for (const auto& [language, names] : by_language) {
    all.insert(all.end(), names.begin(), names.end());
    languages.push_back(language);
  }
  const std::string entry = likeliest_entry(all);
  if (!entry.empty()) return language_of(entry);
  throw InputError(fmt::format("it holds sources in {}; name the file where it starts main",
                               join(languages, " and ")));
}

std::string entry_among(Sources names, const FileSet& files) {
  std::set<std::string> imported;
  for (const std::string& name : names) {
    for (const std::string& other : local_imports(files.paths().at(name))) {
      imported.insert((fs::path(name).parent_path() / other).lexically_normal());
    }
  }
  std::erase_if(names, [&](const std::string& name) {
    return imported.contains(name) && entry_rank(name) > 0;
  });
  std::string entry = likeliest_entry(names);
  if (entry.empty()) throw InputError("cannot tell in which file it starts; name that one main");
  return entry;
}

void choose_in_folder(Recipe& recipe, const FileSet& files) {
  std::map<std::string, Sources> by_language;
  for (const auto& entry : files.paths()) {
    const std::string language = language_of(entry.first);
    if (!language.empty() && !entry.first.starts_with("../")) {
      by_language[language].push_back(entry.first);
    }
  }
  if (by_language.contains("c++") && by_language.contains("c")) {
    const Sources in_c = by_language.extract("c").mapped();
    by_language["c++"].insert(by_language["c++"].end(), in_c.begin(), in_c.end());
  }
  recipe.language = language_among(by_language);
  if (!by_language.contains(recipe.language)) recipe.language = "c++";
  recipe.sources = by_language.at(recipe.language);
  if (recipe.language != "c" && recipe.language != "c++" && recipe.language != "java") {
    recipe.sources = {entry_among(recipe.sources, files)};
  }
}

bool is_written_as_plugin(const std::string& path) {
  const std::string text = source_text(path);
  const auto holds = [&](const char* word) { return text.find(word) != std::string::npos; };
  return holds("tourney_plugin_entry") || holds("TOURNEY_STRATEGIES(") || holds("TOURNEY_GAME(");
}

Sources c_compile_command(const Recipe& recipe) {
  const bool plain_c = recipe.language == "c";
  Sources command = {plain_c ? "gcc" : "g++", plain_c ? "-std=gnu17" : "-std=gnu++20", "-O2",
                     "-pthread", "-I."};
  if (recipe.library.empty()) {
    command.insert(command.end(), {"-o", built_program});
  } else {
    command.insert(command.end(), {"-shared", "-fPIC", "-fvisibility=hidden", "-fno-gnu-unique",
                                   "-o", recipe.library});
  }
  for (const std::string& source : recipe.sources) {
    const bool in_c = language_of(source) == "c";
    command.insert(command.end(), {"-x", in_c ? "c" : "c++", "./" + source});
  }
  command.emplace_back("-lm");
  return command;
}

}  // namespace

std::string language_of(const std::string& path) {
  static const std::map<std::string, std::string> by_ending = {
      {".c", "c"},           {".cc", "c++"},         {".cpp", "c++"},       {".cxx", "c++"},
      {".c++", "c++"},       {".rs", "rust"},        {".java", "java"},     {".py", "python"},
      {".js", "javascript"}, {".mjs", "javascript"}, {".cjs", "javascript"}};
  const auto found = by_ending.find(lower_case(fs::path(path).extension().string()));
  return found == by_ending.end() ? "" : found->second;
}

std::string source_text(const std::string& path) {
  std::error_code ignored;
  std::string text =
      start_of_file(path, std::min<std::uintmax_t>(fs::file_size(path, ignored), mib));
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

void choose_sources(Recipe& recipe, FileSet& files, const std::string& entry) {
  if (entry.empty()) {
    choose_in_folder(recipe, files);
  } else {
    recipe.language = language_of(entry);
    recipe.sources = {entry};
  }
  if (recipe.language.empty()) {
    throw InputError(
        fmt::format("{} is not {} source; for another language, give `build` and "
                    "`command`",
                    entry, known_languages));
  }
  if (recipe.language == "java") name_java_sources(recipe.sources, files);
  if (recipe.language != "c" && recipe.language != "c++") return;
  for (const std::string& source : recipe.sources) {
    if (is_written_as_plugin(files.paths().at(source))) recipe.library = built_library;
  }
}

std::vector<std::string> compile_command(const Recipe& recipe) {
  const std::string entry = "./" + recipe.sources.at(0);
  if (recipe.language == "java") return java_compile_command(recipe.sources);
  if (recipe.language == "rust") {
    return {"rustc", "-O", "--edition=2021", "--crate-name=bot", "-o", built_program, entry};
  }
  // A script is only parsed, so that a syntax error is CE as in the other languages.
  if (recipe.language == "python") return {"python3", "-I", "-m", "py_compile", entry};
  if (recipe.language == "javascript") return {"node", "--check", entry};
  return c_compile_command(recipe);
}

std::vector<std::string> start_command(const Recipe& recipe, const std::string& built,
                                       const Limits& limits) {
  const std::string entry = "./" + recipe.sources.at(0);
  if (recipe.language == "java") return java_start_command(built, recipe.sources[0], limits);
  if (recipe.language == "python") return {"python3", entry};
  if (recipe.language == "javascript") return {"node", entry};
  return {fmt::format("./{}", built_program)};
}

std::string sdk_folder() { return fs::weakly_canonical(home_folder() + "/../../include"); }

}  // namespace tourney
