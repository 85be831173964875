#include "worker/referees.hpp"

#include "external/external_referee.hpp"
#include "referee/plugin_referee.hpp"

namespace tourney {

std::unique_ptr<Referee> make_referee(const GameSpec& game, Pulse& pulse) {
  if (game.is_plugin()) return std::make_unique<PluginReferee>(game, pulse);
  return make_external_referee(game, pulse);
}

}  // namespace tourney
