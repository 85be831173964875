#include "setup/load_game.hpp"

#include "config/tournament_keys.hpp"
#include "core/files.hpp"
#include "core/parsing.hpp"
#include "packages/package.hpp"
#include "roster/build_entrant.hpp"
#include "schedule/verdict_plan.hpp"
#include "setup/entrant_arguments.hpp"
#include "setup/package_archive.hpp"
#include "setup/package_game.hpp"
#include "setup/referee_game.hpp"

namespace tourney::setup {

namespace {

using config::Node;
using worker::WorkerClient;

GameSpec bundled_game(const std::string& argument) {
  const Strings names = worker::bundled_games();
  const std::string* name = find_spelling(argument, names);
  if (name == nullptr) throw InputError(unknown_word("game", argument, names));
  return {.name = *name};
}

// Builds the library first, if the request names a source or a build command.
GameSpec plugin_game(const config::EntrantRequest& request, const Strings& own_files) {
  const fs::path path = fs::path(request.folder) / request.plugin;
  if (request.build.empty() && !is_source(path)) {
    if (!is_file(path)) throw InputError(path.lexically_normal().string() + ": no such file");
    return {.path = canonical(path)};
  }
  roster::PendingEntrant pending = roster::collect_entrant(request, own_files);
  pending.entrant.name = path.stem();
  roster::build_entrant(pending);
  return {.path = pending.entrant.player.library};
}

LoadedGame describe(GameSpec spec, WorkerClient& client) {
  GameInfo info = client.describe_game(spec);
  spec.name = info.name;
  spec.version = info.version;
  return {std::move(spec), std::move(info)};
}

LoadedGame game_in_table(const Node& table, const config::Document& document,
                         WorkerClient& client) {
  if (table.has("referee")) {
    return describe(build_referee_game(table, document), client);
  }
  if (const Node* node = table.find("package")) {
    table.check_keys(config::with_scoring_keys({"package"}));
    const fs::path folder = fs::path(document.folder) / node->text();
    return node->with_location([&] { return load_package(folder, client); });
  }
  if (const Node* node = table.find("kind")) node->refuse("kind goes with `referee`");
  table.check_keys(config::with_scoring_keys(
      {"name", "plugin", "build", "files", "settings", "referee", "package"}));
  const Node* name = table.find("name");
  const Node* plugin = table.find("plugin");
  if (plugin == nullptr) {
    if (name == nullptr) table.refuse("[game] needs a `name`, or the path of a `plugin`");
    for (const char* key : {"build", "files"}) {
      if (const Node* node = table.find(key)) node->refuse(node->key + " goes with `plugin`");
    }
    return name->with_location(
        [&, argument = name->text()] { return describe(bundled_game(argument), client); });
  }
  config::EntrantRequest request{.folder = document.folder, .plugin = plugin->text()};
  if (const Node* node = table.find("build")) request.build = node->command();
  if (const Node* node = table.find("files")) request.files = node->texts();
  LoadedGame game = plugin->with_location(
      [&] { return describe(plugin_game(request, {document.path}), client); });
  if (name != nullptr && find_spelling(name->text(), {game.info.name}) == nullptr) {
    name->refuse("the plugin's game is " + in_quotes(game.info.name) + ", not " +
                 in_quotes(name->text()));
  }
  return game;
}

// Also reaches the values of a sweep.
void resolve_paths(Node& node, const std::string& folder) {
  if (node.kind == Node::Kind::scalar) node.value = (fs::path(folder) / node.text()).string();
  for (Node& item : node.items) resolve_paths(item, folder);
}

Node with_resolved_files(Node settings, const GameInfo& info, const std::string& folder) {
  for (Node& setting : settings.items) {
    for (const Option& option : info.settings) {
      if (option.type == ValueType::file && option.name == setting.key)
        resolve_paths(setting, folder);
    }
  }
  return settings;
}

}  // namespace

LoadedGame load_game(const config::Document& document, WorkerClient& client) {
  const Node* table = document.root.find("game");
  if (table == nullptr) document.root.refuse("there is no [game] table");
  if (table->kind != Node::Kind::table) {
    table->refuse("game must be a table: write [game], and under it name = \"...\"");
  }
  const Scoring scoring = config::read_scoring(*table);
  LoadedGame game = game_in_table(*table, document, client);
  game.scoring = scoring;
  if (const Node* node = table->find("objective")) {
    node->with_location(
        [&] { schedule::check_objective(scoring, game.info.payoff, game.info.name); });
  }
  game.location = table->location;
  if (const Node* node = table->find("settings"))
    game.settings = with_resolved_files(*node, game.info, document.folder);
  if (const Node* node = document.root.find("seats")) game.seats = *node;
  if (const Node* node = document.root.find("max_log")) game.max_log = *node;
  game.limits = override_limits(game.limits, config::read_limits(document.root.find("limits")));
  return game;
}

LoadedGame load_game(const std::string& argument, WorkerClient& client) {
  const bool is_path = argument.find_first_of("/.") != std::string::npos;
  if (!is_path &&
      (find_spelling(argument, worker::bundled_games()) != nullptr || !fs::exists(argument))) {
    return describe(bundled_game(argument), client);
  }
  if (packages::is_package(argument) || is_zip_name(argument))
    return load_package(argument, client);
  if (is_folder(argument)) {
    throw InputError(argument +
                     " is a folder with no problem.yaml or problem.xml: give a game's name, "
                     "library, source, TOML file or problem package");
  }
  if (lower_case(argument).ends_with(".toml"))
    return load_game(config::read_document(argument), client);
  return describe(plugin_game({.folder = fs::current_path(), .plugin = argument}, {}), client);
}

}  // namespace tourney::setup
