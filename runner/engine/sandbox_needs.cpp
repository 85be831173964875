#include "engine/sandbox_needs.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "db/database_files.hpp"
#include "process/sandbox_probe.hpp"

namespace tourney::engine {

std::string sandbox_guards_for(const Tournament& tournament) {
  const bool wanted = std::ranges::any_of(
      tournament.entrants, [](const Entrant& entrant) { return entrant.player.sandbox; });
  return wanted ? process::probe_sandbox() : "";
}

Strings secret_files(const std::string& database, const std::string& config) {
  const std::string file = db::real_path(database);
  const db::PublisherFiles published(database);
  Strings paths{
      file, file + "-wal", file + "-shm", published.secret, published.links, published.round_ids};
  if (!config.empty()) paths.push_back(fs::absolute(config));
  return paths;
}

}  // namespace tourney::engine
