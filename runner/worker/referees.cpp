#include "worker/referees.hpp"

#include "core/errors.hpp"
#include "referee/plugin_referee.hpp"

namespace tourney {

std::unique_ptr<Referee> make_referee(const GameSpec& game, Pulse& pulse) {
  if (game.is_plugin()) return std::make_unique<PluginReferee>(game, pulse);
  throw InputError("no referee of the kind \"" + game.kind + "\"");
}

}  // namespace tourney
