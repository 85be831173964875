#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <set>

#include "table.hpp"

namespace tourney::knockout::test {
namespace {

// The statement, word for word, sharing nothing with the real rules.
struct NaiveRules {
  using Spot = std::pair<int, int>;
  int n;
  Spot at[2] = {{-n / 2, 0}, {n / 2, 0}};
  std::set<Spot> destroyed = {};
  unsigned seat = 0;

  Spot target(sdk::Move move) const {
    constexpr int dx[] = {1, 0, -1, -1, 0, 1};
    constexpr int dy[] = {0, 1, 1, 0, -1, -1};
    return {at[seat].first + dx[move], at[seat].second + dy[move]};
  }
  bool free(Spot spot) const {
    const auto [x, y] = spot;
    return std::abs(x) <= n && std::abs(y) <= n && std::abs(x + y) <= n &&
           !destroyed.contains(spot) && spot != at[0] && spot != at[1];
  }
  bool legal(sdk::Move move) const { return move < 6 && free(target(move)); }
  bool stuck() const {
    return !(legal(0) || legal(1) || legal(2) || legal(3) || legal(4) || legal(5));
  }
  void play(sdk::Move move) {
    destroyed.insert(at[seat]);
    at[seat] = target(move);
    seat = 1 - seat;
  }
};

void expect_same_position(const View& view, const NaiveRules& naive) {
  const auto [x, y] = naive.at[naive.seat];
  const auto [other_x, other_y] = naive.at[1 - naive.seat];
  ASSERT_EQ(view.me, view.index_of({x, y}));
  ASSERT_EQ(view.opponent, view.index_of({other_x, other_y}));
  for (int cell = 0; cell < static_cast<int>(view.cell_count()); ++cell) {
    ASSERT_EQ(view.free(cell), naive.free({view.hex_of(cell).x, view.hex_of(cell).y})) << cell;
  }
}

TEST(KnockoutRules, AgreeWithNaiveRulesOnLegalAndIllegalMoves) {
  sdk::Random random(7);
  for (const int n : {2, 4, 6, 20, 100}) {
    const Table table({n});
    for (int round = 0; round < 600 / n; ++round) {
      NaiveRules naive{n};
      ASSERT_EQ(table.begin(round), sdk::turn_of(0));
      while (!naive.stuck()) {
        const sdk::Move move = random.below(9) == 0 ? random.next() : random.below(8);
        if (!naive.legal(move)) {
          ASSERT_EQ(table.play(move), TOURNEY_ILLEGAL);
          continue;
        }
        naive.play(move);
        ASSERT_EQ(table.play(move), naive.stuck() ? sdk::over : sdk::turn_of(naive.seat));
      }
      expect_same_position(table.view(), naive);
      ASSERT_EQ(table.winner(), 1 - naive.seat);
    }
  }
}

struct Subtree {
  int games = 0;
  double first_wins = 0;  // under random play
  double plies = 0;
  bool mover_can_win = false;
};

Subtree explore(const Table& table, std::vector<sdk::Move>& line) {
  table.begin(0);
  for (const sdk::Move move : line) table.play(move);
  const std::uint32_t moves = table.view().moves;
  if (moves == 0) return {1, table.winner() == 0 ? 1.0 : 0.0, static_cast<double>(line.size())};
  Subtree all;
  for (sdk::Move move = 0; move < direction_count; ++move) {
    if ((moves >> move & 1U) == 0) continue;
    line.push_back(move);
    const Subtree branch = explore(table, line);
    line.pop_back();
    all.games += branch.games;
    all.first_wins += branch.first_wins / std::popcount(moves);
    all.plies += branch.plies / std::popcount(moves);
    all.mover_can_win |= !branch.mover_can_win;
  }
  return all;
}

TEST(KnockoutRules, TheSmallestFieldHasItsKnownGameTree) {
  std::vector<sdk::Move> line;
  const Subtree tree = explore(Table({2}), line);
  EXPECT_EQ(tree.games, 78058);
  EXPECT_NEAR(tree.first_wins, 1328121341.0 / 2687385600.0, 1e-13);
  EXPECT_NEAR(tree.plies, 11.25933, 5e-6);
  EXPECT_FALSE(tree.mover_can_win);
}

// The margins are four standard errors.
TEST(KnockoutRules, RandomPlayGivesTheKnownFigures) {
  constexpr int rounds = 100000;
  const Tally small = against_the_jury("random", {4}, rounds);
  EXPECT_NEAR(small.first_wins / rounds, 0.49273, 0.0064);
  EXPECT_NEAR(small.plies / rounds, 28.013, 0.12);
  const Tally full = against_the_jury("random", {20}, rounds);
  EXPECT_NEAR(full.first_wins / rounds, 0.49558, 0.0064);
  EXPECT_NEAR(full.plies / rounds, 83.474, 0.56);
}

TEST(KnockoutRules, AnOddFieldOrAnOverlongOpeningIsRefused) {
  EXPECT_PRED2(mentions, refusal_of([] { Table({5}); }), "must be even");
  EXPECT_PRED2(mentions, refusal_of([] { Table({4, "17"}); }), "the most is 4n, which is 16");
}

TEST(KnockoutRules, AnIllegalMoveIsExplained) {
  const Table table({2});
  table.play(0);
  table.play(3);
  EXPECT_EQ(table.error(), "the move -1 0 leads from (1, 0) to (0, 0), where the opponent stands");
  table.play(0);
  table.play(3);
  EXPECT_PRED2(mentions, table.error(), "(-1, 0), which is destroyed");
  table.play(1);
  table.play(0);
  EXPECT_PRED2(mentions, table.error(), "(3, 0), which is off the field");
}

TEST(KnockoutOpening, IsEightPliesOnlyWhenSeatsAreSwapped) {
  EXPECT_EQ(Table({20, nullptr, true}).view().ply, 8U);
  EXPECT_EQ(Table({20, nullptr, false}).view().ply, 0U);
  EXPECT_EQ(Table({20, "0", true}).view().ply, 0U);
  EXPECT_EQ(Table({20, "3"}).begin(1), sdk::turn_of(1));
}

TEST(KnockoutOpening, LeavesBothPlayersAMoveEvenAtItsLongest) {
  for (const Settings settings : {Settings{2, "8"}, {2, "7"}, {4, "16"}, {26, "100"}}) {
    const Table table(settings);
    for (int seed = 0; seed < 2000; ++seed) {
      ASSERT_GT(table.begin(seed), 0);
      ASSERT_EQ(std::to_string(table.view().ply), settings.opening);
      ASSERT_NE(table.view().moves, 0U);
      ASSERT_NE(table.view().exits(table.view().opponent), 0U);
    }
  }
}

TEST(KnockoutOpening, DependsOnTheSeedAloneAndSeldomRepeats) {
  const Table table({20, "8"});
  std::set<std::string> positions;
  for (int seed = 0; seed < 1000; ++seed) {
    table.begin(seed);
    positions.insert(table.text());
  }
  EXPECT_GE(positions.size(), 990U);
  table.begin(0);
  EXPECT_EQ(table.text(), Table({20, "8"}).text());
}

TEST(KnockoutPicture, TheTextShowsPlayersAndTrails) {
  const Table table({2});
  table.play(1);
  table.play(5);
  EXPECT_EQ(table.text(),
            "  . . .\n"
            " . . . B\n"
            ". x . o .\n"
            " . A . .\n"
            "  . . .\n"
            "A: seat 0 at (-1, 1), its trail x   B: seat 1 at (2, -1), its trail o\n");
}

TEST(KnockoutPicture, HasATileForEachCellAndEachDestroyedOne) {
  const Table table({4, "5"});
  std::map<unsigned, int> tiles;
  const tourney_canvas canvas{
      sizeof canvas, &tiles, [](void*, double, double) {},
      [](void* counts, unsigned kind, unsigned ink, unsigned, const double*, size_t, const char*) {
        if (kind == TOURNEY_POLYGON) ++(*static_cast<std::map<unsigned, int>*>(counts))[ink];
      }};
  ASSERT_EQ(ability<tourney_picture>(TOURNEY_PICTURE).draw(table.get(), &canvas), 0);
  const std::map<unsigned, int> expected{
      {TOURNEY_INK_FLOOR, 61}, {TOURNEY_INK_SEAT_PALE, 3}, {TOURNEY_INK_SEAT_PALE + 1, 2}};
  EXPECT_EQ(tiles, expected);
}

}  // namespace
}  // namespace tourney::knockout::test
