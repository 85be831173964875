// The words, dialogues and pictures of a stored round of a plugin game.
#pragma once

#include "core/pulse.hpp"
#include "core/records.hpp"
#include "core/retelling.hpp"
#include "loader/table.hpp"

namespace tourney {

// Throws InputError if the replay is damaged.
Retelling retell_round(GameTable& table, const Round& round, const RetellOptions& options,
                       Pulse& pulse);

}  // namespace tourney
