// Which game is played: a [game] table, or the GAME word of a command.
#pragma once

#include <optional>
#include <string>

#include "config/document.hpp"
#include "core/game.hpp"
#include "worker/inspector.hpp"

namespace tourney {

struct GameChoice {
  GameSpec spec;
  GameInfo info;
  Place place;
  std::optional<Node> settings;
  // What a file that holds the table says besides.
  std::optional<Node> seats;
  Limits limits;
};

GameChoice read_game_table(const Document& document, Inspector& inspector);
GameChoice game_from_word(const std::string& word, Inspector& inspector);

}  // namespace tourney
