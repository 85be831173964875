// The one place that knows every kind of referee.
#pragma once

#include <memory>

#include "referee/referee.hpp"

namespace tourney {

std::unique_ptr<Referee> make_referee(const GameSpec& game, Pulse& pulse);

}  // namespace tourney
