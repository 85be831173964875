#include "engine/stored_ladder.hpp"

#include "db/scheduled_pairing.hpp"

namespace tourney::engine {

schedule::Ladder load_ladder(ResultStore& store, RunRoster& roster) {
  roster.add_earlier_versions(store.entries());
  const std::vector<Values>& variants = roster.tournament().settings;
  schedule::Ladder ladder(roster.tournament(), store.enrolment().key);
  for (const db::StoredPairing& stored : store.pairings()) {
    const Pairing pairing = db::scheduled_pairing(stored, variants, roster);
    if (!ladder.add(pairing)) continue;
    for (const db::OutcomeCount& outcome : stored.totals.outcomes) {
      ladder.count(pairing, outcome.rotation, outcome.ranks, outcome.count);
    }
  }
  return ladder;
}

}  // namespace tourney::engine
