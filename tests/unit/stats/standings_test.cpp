// Results that none of our games can be made to give, stored in a real database.
#include "report/standings.hpp"

#include <gtest/gtest.h>

#include "core/files.hpp"
#include "db/store.hpp"
#include "report/comparison.hpp"
#include "schedule/format.hpp"
#include "tournaments.hpp"

namespace tourney {
namespace {

// A round-robin in which `winner` says who takes every round between two; nobody, for a draw.
Reader stored_league(const TemporaryFolder& folder, std::size_t entrants,
                     std::optional<std::size_t> (*winner)(std::size_t, std::size_t)) {
  const std::string path = folder.path() + "/league.db";
  Tournament tournament = tournament_of("round-robin", entrants);
  for (Entrant& entrant : tournament.entrants) {
    entrant.hash = entrant.name;
    entrant.recipe = "{}";
  }
  Store store(path);
  std::vector<Pairing> pairings = next_stage(tournament, {}).value_or(Stage{}).pairings;
  store.add_stage(tournament, store.enrol(tournament, {}), pairings, {}, 0);
  for (const Pairing& pairing : pairings) {
    const auto won = winner(pairing.entrants[0], pairing.entrants[1]);
    Records records;
    for (std::uint32_t index = 0; index < tournament.rounds; ++index) {
      const Ranks decided = won == pairing.entrants[index % 2] ? 0x21 : 0x12;
      records.rounds.push_back({.index = index, .plies = index + 1, .ranks = won ? decided : 0x11});
    }
    store.add(pairing.id, records);
  }
  store.commit();
  return Reader(path);
}

TEST(RockPaperAndScissors, RateEqualAndAreFlaggedAsACycle) {
  const TemporaryFolder folder;
  const Reader reader = stored_league(folder, 3, [](std::size_t a, std::size_t b) {
    return std::optional((a + 1) % 3 == b ? a : b);
  });
  const Standings standings = standings_of(reader, reader.tournament(""));
  for (const Standing& row : standings.rows) EXPECT_EQ(row.rank, 1U);
  ASSERT_EQ(standings.cycles.size(), 1U);
  EXPECT_NE(standings.notes.back().find("e0 beats e1, e1 beats e2, and e2 beats e0"),
            std::string::npos);
}

TEST(AllDraws, GiveAnIntervalOfSomeWidthAndNoWinner) {
  const TemporaryFolder folder;
  const Reader reader = stored_league(
      folder, 2, [](std::size_t, std::size_t) { return std::optional<std::size_t>(); });
  const Standings standings = standings_of(reader, reader.tournament(""));
  const Interval share = standings.rows[0].share.value_or(Estimate{}).interval.value_or(Interval{});
  // 50 drawn seeds leave room for 7% that are won or lost.
  EXPECT_NEAR(share.high, 0.54, 0.01);
  EXPECT_NEAR(share.low, 0.46, 0.01);
  const MatchupRequest request{standings.rows[0].entry.version.id,
                               standings.rows[1].entry.version.id};
  const Comparison comparison = compare(reader, find_matchup(reader, request), {});
  EXPECT_FALSE(comparison.better);
  EXPECT_NE(sentence_of(comparison).find("Elo is ruled out"), std::string::npos);
}

}  // namespace
}  // namespace tourney
