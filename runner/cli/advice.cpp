#include "cli/advice.hpp"

#include "core/files.hpp"
#include "core/text.hpp"
#include "external/referee_kind.hpp"
#include "packages/package.hpp"
#include "report/fault_text.hpp"

namespace tourney::cli {
namespace {

std::optional<db::StoredTournament> latest_with_either(const db::Reader& reader,
                                                       const analysis::MatchupRequest& request) {
  const std::vector<db::StoredTournament> all = reader.tournaments();
  for (auto tournament = all.rbegin(); tournament != all.rend(); ++tournament) {
    for (const db::StoredEntry& entry : reader.entries(tournament->id)) {
      if (entry.version.id == request.first || entry.version.id == request.second) {
        return *tournament;
      }
    }
  }
  return std::nullopt;
}

// Why the version did not build or start, the last time that it was entered.
std::optional<std::string> latest_failure(const db::Reader& reader, std::int64_t version) {
  const std::vector<db::StoredTournament> all = reader.tournaments();
  for (auto tournament = all.rbegin(); tournament != all.rend(); ++tournament) {
    for (const db::StoredEntry& entry : reader.entries(tournament->id)) {
      if (entry.version.id == version) return entry.failure;
    }
  }
  return std::nullopt;
}

// The GAME argument for `match`. We prefer the config, since it also holds the limits.
std::optional<std::string> game_argument(const db::StoredTournament& tournament) {
  const std::string& config = tournament.config_path;
  if (config.ends_with(".toml") && is_file(config)) return config;
  const GameSpec& game = tournament.game;
  if (game.is_plugin() && game.path.empty()) return game.name;
  if (game.is_plugin() ? is_file(game.path)
                       : external::is_package_game(game) && packages::is_package(game.path)) {
    return game.path;
  }
  return std::nullopt;
}

// Adds --against if there were opponents, since some protocols can play only against them.
Strings entrant_arguments(const db::Reader& reader, const analysis::MatchupRequest& request,
                          const db::StoredTournament& tournament) {
  const std::vector<std::int64_t>& opponents =
      request.against.empty() ? tournament.opponents : request.against;
  Strings words;
  for (const std::int64_t version : {request.first, request.second}) {
    if (!contains(opponents, version)) words.push_back(reader.version(version).full_name());
  }
  for (const std::int64_t opponent : opponents) {
    words.insert(words.end(), {"--against", reader.version(opponent).full_name()});
  }
  return words;
}

}  // namespace

std::string game_flag(const GameSpec& game) {
  return game.is_plugin() && !game.path.empty() ? " --game " + shell_quote(game.path) : "";
}

std::string match_advice(const db::Reader& reader, const analysis::MatchupRequest& request,
                         const Invocation& invocation) {
  std::vector<std::int64_t> players{request.first, request.second};
  players.insert(players.end(), request.against.begin(), request.against.end());
  for (const std::int64_t version : players) {
    if (const std::optional<std::string> failure = latest_failure(reader, version)) {
      return ". " + printable_line(reader.version(version).full_name()) +
             " could not play: " + report::main_line(*failure);
    }
  }
  const db::StoredVersion first = reader.version(request.first);
  const db::StoredVersion second = reader.version(request.second);
  const std::optional<db::StoredTournament> tournament = latest_with_either(reader, request);
  if (!tournament || first.game != second.game || !first.files_kept || !second.files_kept)
    return "";
  const std::optional<std::string> game = game_argument(*tournament);
  if (!game) return ". To play some, give `match` the game's TOML file and these versions";

  Strings words = entrant_arguments(reader, request, *tournament);
  words.insert(words.begin(), {"match", *game});
  words.insert(words.end(), {"--seats", std::to_string(tournament->seats)});
  for (const auto& [name, value] : tournament->settings.at(0)) {
    words.insert(words.end(), {"--set", name + "=" + to_text(value)});
  }
  return ". To play some: " + printable_line(invocation.suggest(shell_join(words)));
}

}  // namespace tourney::cli
