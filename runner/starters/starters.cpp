#include "starters/starters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <templates.hpp>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace tourney::starters {
namespace {

constexpr std::pair<const char*, const char*> bot_files[] = {{"cpp", "bot.cpp"},
                                                             {"python", "bot.py"},
                                                             {"java", "Main.java"},
                                                             {"rust", "bot.rs"},
                                                             {"js", "bot.js"}};

// The placeholder is an ordinary word, so that the templates are valid source and can be linted.
std::string from_template(std::string_view file, const std::string& name) {
  constexpr std::string_view placeholder = "my-game";
  const auto* found = std::find_if(std::begin(embedded::templates), std::end(embedded::templates),
                                   [&](const auto& entry) { return entry.first == file; });
  return replaced(found->second, placeholder, name);
}

void check_name(const std::string& name) {
  constexpr std::size_t longest = 40;
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
  if (name.empty() || name.size() > longest || name.front() == '-' ||
      name.find_first_not_of(allowed) != std::string::npos) {
    throw InputError(fmt::format(
        "\"{}\" cannot name a new project: use up to {} letters, digits, - and _", name, longest));
  }
}

fs::path install_prefix() { return fs::path(lib_folder()).parent_path().parent_path(); }

std::string starter_file(const StarterGame& game, const std::string& file) {
  const fs::path folder = game.library.empty()
                              ? install_prefix() / "share/tourney/plugins" / game.info.name
                              : fs::path(game.library).parent_path();
  const fs::path path = folder / "starters" / file;
  if (game.library.empty() && !exists(folder / "starters")) {
    throw InputError(game.info.name +
                     " has no starters. Its page in the docs says how to write a player");
  }
  if (!exists(path)) {
    throw InputError(
        fmt::format("{} has no such starter: there is no {}", game.info.name, path.string()));
  }
  return read_file(path);
}

std::string rival_of(const StarterGame& game) {
  if (game.table.contest && !game.table.contest->opponent.empty()) {
    return game.table.contest->opponent;
  }
  if (game.info.strategies.empty()) {
    throw InputError(game.info.name + " has no strategy for a starter to play against");
  }
  return game.info.strategies.front().name;
}

std::string toml_string(const std::string& text) { return fmt::format("{:?}", text); }

std::string config_for(const StarterGame& game, const std::string& name, const std::string& mine) {
  const std::string rival = toml_string(rival_of(game));
  return fmt::format(
      R"(# tourney run {config}
name = "{name}"
{format}
rounds = 100

[game]
{game}

[[entrant]]
name = {rival}
strategy = {rival}

[[entrant]]
name = "mine"
{mine}
)",
      fmt::arg("config", starter_config), fmt::arg("name", name), fmt::arg("rival", rival),
      fmt::arg("mine", mine),
      fmt::arg("format", game.info.max_seats == 1 ? "format = \"solo\""
                                                  : "format = \"gauntlet\"\nopponent = " + rival),
      fmt::arg("game", game.library.empty() ? "name = " + toml_string(game.info.name)
                                            : "plugin = " + toml_string(game.library)));
}

// For building with CMake, and for an editor to find the SDK.
void add_build_files(Starter& starter) {
  starter.files["CMakeLists.txt"] = fmt::format(
      R"(# tourney builds {1} by itself. This is for when it grows into several files.
cmake_minimum_required(VERSION 3.22)
project({0} CXX)
find_package(tourney REQUIRED)
tourney_add_plugin({2} {1})
)",
      starter.name, starter.source, fs::path(starter.source).stem().string());
  starter.files["compile_flags.txt"] =
      fmt::format("-std=c++20\n-I{}\n", (install_prefix() / "include").string());
}

}  // namespace

Strings starter_languages() {
  Strings languages;
  for (const auto& [language, file] : bot_files) languages.emplace_back(language);
  return languages;
}

Starter bot_starter(const StarterGame& game, const std::string& language) {
  check_name(game.info.name);
  const auto* found = std::find_if(std::begin(bot_files), std::end(bot_files),
                                   [&](const auto& entry) { return entry.first == language; });
  if (found == std::end(bot_files)) {
    throw InputError("give the bot's language: --lang " + join(starter_languages(), "|"));
  }
  Starter starter{game.info.name + "-bot", found->second};
  starter.files[starter.source] = starter_file(game, starter.source);
  std::string protocol;
  std::istringstream(starter_file(game, "protocol")) >> protocol;
  starter.files[starter_config] = config_for(
      game, starter.name,
      fmt::format("source = \"{}\"\nprotocol = {}", starter.source, toml_string(protocol)));
  return starter;
}

Starter plugin_starter(const StarterGame& game) {
  check_name(game.info.name);
  Starter starter{game.info.name + "-plugin", "plugin.cpp"};
  starter.files[starter.source] = starter_file(game, starter.source);
  starter.files[starter_config] = config_for(game, starter.name, "plugin = \"plugin.cpp\"");
  add_build_files(starter);
  return starter;
}

Starter game_starter(const std::string& name) {
  check_name(name);
  Starter starter{name, "game.cpp"};
  for (const char* file : {"game.cpp", "bot.py", starter_config}) {
    starter.files[file] = from_template(file, name);
  }
  add_build_files(starter);
  return starter;
}

Starter python_game_starter(const std::string& name) {
  check_name(name);
  Starter starter{name, "referee.py"};
  for (const char* file : {"referee.py", "bot.py", "random_bot.py"})
    starter.files[file] = from_template(file, name);
  starter.files[starter_config] = from_template("python.toml", name);
  return starter;
}

void write_starter(const Starter& starter, const std::string& folder) {
  std::error_code error;
  for (const auto& [name, text] : starter.files) {
    const fs::path path = fs::path(folder) / name;
    if (exists(fs::symlink_status(path, error))) {
      throw InputError(path.string() + " is already there; choose another folder with --dir");
    }
  }
  fs::create_directories(folder, error);
  if (error)
    throw InputError(fmt::format("{}: cannot make the folder: {}", folder, error.message()));
  for (const auto& [name, text] : starter.files) write_file(fs::path(folder) / name, text);
}

}  // namespace tourney::starters
