#include "referee/export_rounds.hpp"

#include <gtest/gtest.h>

#include "core/errors.hpp"
#include "core/replay.hpp"
#include "loader/game_instance.hpp"

namespace tourney::referee {
namespace {

// The rounds of tests/plugins/words.cpp, whose file is nowhere.
struct AnExport : testing::Test {
  void add_round(std::uint64_t index, const std::vector<std::uint64_t>& moves, const char* word,
                 const std::vector<SeatRow>& seats = {}) {
    Round round{.row = {index, 0, static_cast<std::uint32_t>(moves.size())}, .seats = seats};
    pack_moves(moves, 3, round.replay);
    round.replay += word;
    records.add(round);
  }
  std::string text() { return export_rounds(game, records, labels, heartbeat); }

  loader::GameInstance game{
      {.game = {.path = WORDS_PLUGIN},
       .settings = {{"plies", std::int64_t{2}}, {"words", std::string("w#0")}},
       .swapped = true}};
  ExportLabels labels{"list", "cup",          "2031-12-24",
                      7,      {"ann", "bob"}, {TimeControl{Duration(5)}, {}}};
  Records records;
  Heartbeat heartbeat;
};

TEST_F(AnExport, NamesEachSeatsEntrantVerdictAndClock) {
  add_round(0, {3, 4}, "pear");
  add_round(1, {6}, "plum",
            {{.index = 1, .seat = 1, .verdict = Verdict::tle, .forfeit_ply = 1, .reason = "late"}});
  EXPECT_EQ(text(),
            "pear 34 cup 2031-12-24 #7 | ann OK  5 | bob OK  0\n"
            "plum 6 cup 2031-12-24 #8 | bob OK  0 | ann TLE late 5\n");
}

TEST_F(AnExport, RefusesAnUnknownFormat) {
  labels.format = "pgn";
  EXPECT_THROW(text(), InputError);
}

TEST_F(AnExport, RefusesAReplayWhoseExcerptIsDamaged) {
  add_round(0, {3, 4}, "");
  EXPECT_THROW(text(), InputError);
}

}  // namespace
}  // namespace tourney::referee
