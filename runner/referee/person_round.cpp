#include "referee/person_round.hpp"

#include "players/hosted_player.hpp"
#include "players/person_player.hpp"
#include "players/program_player.hpp"
#include "referee/round.hpp"

namespace tourney {

Round play_with_person(const Batch& batch, unsigned seat) {
  adopt_orphans();
  GameTable table(batch.table);
  Pulse pulse;
  const Trace no_trace;
  const std::uint64_t case_index = batch.first_case;
  std::vector<std::unique_ptr<Player>> owned;
  std::vector<Player*> players;
  for (unsigned taken = 0; taken < batch.table.seats; ++taken) {
    const PlayerSpec& player = batch.players.at(taken);
    const Sitting sitting{batch, player, taken, case_index, case_index + 1, pulse, no_trace};
    if (taken == seat) {
      owned.push_back(std::make_unique<PersonPlayer>(table, seat));
    } else if (player.is_library()) {
      owned.push_back(std::make_unique<HostedPlayer>(table, sitting));
    } else {
      owned.push_back(std::make_unique<ProgramPlayer>(table, sitting));
    }
    players.push_back(owned.back().get());
  }
  Records records;
  RoundLoop<Player>(table, players, pulse)
      .play({case_index, case_index, game_seed(batch.key, case_index)}, records);
  return records.round(0);
}

}  // namespace tourney
