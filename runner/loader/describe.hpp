// What plugins say of themselves, as plain values.
#pragma once

#include <vector>

#include "core/game.hpp"
#include "loader/library.hpp"
#include "loader/table.hpp"

namespace tourney {

GameInfo describe_game(const Library& library);
std::vector<StrategyInfo> describe_strategies(const Library& library);
TableInfo describe_table(GameTable& table);

}  // namespace tourney
