// The first steps of building a Tournament from a config, which several commands share.
#pragma once

#include "config/document.hpp"
#include "setup/tournament_builder.hpp"

namespace tourney::setup {

// Takes every step of the builder before `finish`. `rounds` stays 0 if nothing sets it.
void fill_from_config(TournamentBuilder& builder, const config::Document& document);
// Takes the last step, and gives the players that ponder their cores.
Tournament finish_from_config(TournamentBuilder& builder);
// The entrants of the config's tables, with classes expanded. `game` is the game's name.
std::vector<config::EntrantRequest> read_entrants(const config::Document& document,
                                                  const std::string& database,
                                                  const std::string& game);

}  // namespace tourney::setup
