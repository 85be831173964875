
#include <numeric>

#include "db/connection.hpp"
#include "tests/unit/db/fixture.hpp"

namespace tourney::db {
namespace {

using Totals = DatabaseTest;

TEST_F(Totals, TheStandingsViewIsTheSumOfTheResultsViewForAnyNumberOfSeats) {
  for (const std::uint32_t seats : {1, 2, 3, 8}) {
    file += "x";
    fill(seats, 100);
    const auto standings = rows_of(file,
                                   "SELECT entrant, rounds, wins, draws, losses, faults,"
                                   " round(mean_score, 8) FROM standings ORDER BY 1");
    ASSERT_EQ(standings.size(), seats);
    EXPECT_EQ(standings, rows_of(file,
                                 "SELECT entrant, count(*), sum(outcome IS 'win'),"
                                 " sum(outcome IS 'draw'), sum(outcome IS 'loss'),"
                                 " sum(verdict <> 'OK'), round(avg(score), 8)"
                                 " FROM results GROUP BY 1"));
    EXPECT_EQ(rows_of(file, "SELECT round_id, entrant, seat FROM faults ORDER BY 1, 2"),
              rows_of(file,
                      "SELECT round_id, entrant, seat FROM results WHERE verdict = 'TLE'"
                      " ORDER BY 1, 2"));
    EXPECT_EQ(rows_of(file, "SELECT round_id, entrant FROM metrics ORDER BY 1"),
              rows_of(file, "SELECT round_id, entrant FROM results WHERE seat = 0 ORDER BY 1"));

    const PairingTotals totals = Reader(file).pairing(1).totals;
    for (unsigned position = 0; position < seats; ++position) {
      const PositionTotals& side = totals.positions[position];
      const auto& row = standings[position];
      EXPECT_EQ(side.wins, std::get<std::int64_t>(row[2]));
      EXPECT_EQ(side.draws, std::get<std::int64_t>(row[3]));
      EXPECT_EQ(side.losses, std::get<std::int64_t>(row[4]));
      EXPECT_EQ(side.faults.at(0).count, std::get<std::int64_t>(row[5]));
      EXPECT_NEAR(side.score.mean(), std::get<double>(row[6]), 1e-8);
    }
  }
}

TEST_F(Totals, DoNotDependOnOrderOrRepetition) {
  fill(2, 300);
  const std::string other = file + "2";
  {
    Store store(other);
    const std::int64_t pairing = start(store, tournament_of(2));
    std::mt19937 random(1);
    for (int piece = 0; piece < 60; ++piece) {
      const std::uint64_t first = random() % 280;
      store.add_rounds(pairing, made_up_rounds(2, first, first + random() % 20));
      if (piece % 7 == 0) store.commit();
    }
    store.add_rounds(pairing, made_up_rounds(2, 0, 300));
    EXPECT_EQ(store.progress(pairing).rounds, 600);
    store.commit();
  }
  EXPECT_EQ(rows_of(file, "SELECT * FROM tally"), rows_of(other, "SELECT * FROM tally"));
  EXPECT_EQ(rows_of(file, "SELECT * FROM results"), rows_of(other, "SELECT * FROM results"));
}

TEST_F(Totals, SwappedPairsAreCountedWhole) {
  fill(2, 200);
  const auto expected = rows_of(file,
                                "SELECT count(*) FROM (SELECT sum(2 * (outcome = 'win') +"
                                " (outcome = 'draw')) AS points FROM results WHERE entrant = 'a'"
                                " GROUP BY case_index) GROUP BY points");
  const auto counts = Reader(file).pairing(1).totals.cases_by_points;
  for (std::size_t points = 0; points < counts.size(); ++points) {
    EXPECT_EQ(counts[points], std::get<std::int64_t>(expected.at(points)[0]));
  }
}

TEST_F(Totals, ASmallScoreIsNotLostBetweenHugeOnes) {
  {
    Store store(file);
    Records records;
    for (const double score : {1e300, 0.125, -1e300}) {
      const std::uint64_t index = records.rounds.size();
      records.add({{index, 0, 0, 1}, "", {{index, 0, Verdict::ok, score}}});
    }
    store.add_rounds(start(store, tournament_of(1)), records);
    store.commit();
  }
  const PositionTotals side = Reader(file).pairing(1).totals.positions[0];
  EXPECT_EQ(side.score.sum, 0.125);
  EXPECT_EQ(side.score.min, -1e300);
  EXPECT_EQ(side.score_bins.size(), 3);
}

TEST_F(Totals, FaultsAreFoundAndAreReal) {
  fill(3, 100);
  const Reader reader(file);
  const StoredPairing pairing = reader.pairing(1);
  const auto faults = reader.faults(pairing, 5);
  ASSERT_EQ(faults.size(), 5);
  for (const StoredFault& fault : faults) {
    EXPECT_EQ(reader.round(fault.round_id).seats[fault.seat.seat].version.id, fault.version);
    EXPECT_EQ(fault.seat.evidence.value_or(Evidence{}).output, std::string("a\0\xff", 3));
  }
}

TEST_F(Totals, AnAuditNoticesAChangedOrMissingRow) {
  fill(2, 50);
  const auto audit = [&] {
    const Reader reader(file);
    return reader.audit_totals(reader.pairing(1));
  };
  EXPECT_EQ(audit(), "");
  Connection database(file, Access::write);
  database.script("UPDATE seat_detail SET score = score + 1e-9 WHERE id = 80000000000");
  EXPECT_EQ(audit(), "its totals are not the sum of its rounds");
  database.script("DELETE FROM round WHERE id = 10000000003");
  EXPECT_EQ(audit(), "its totals count 100 rounds, but it has 99");
}

}  // namespace
}  // namespace tourney::db
