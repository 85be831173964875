// Lists what the chess library exports: the game, its protocols and its strategies.
#include <tourney/plugin.hpp>

#include "protocols/person.hpp"
#include "protocols/uci.hpp"
#include "strategies.hpp"

namespace chess = tourney::chess;

TOURNEY_GAME(game<chess::Rules, chess::UciProtocol, chess::PersonProtocol>(),
             strategy<chess::RandomStrategy>(), strategy<chess::MinimaxStrategy>())
