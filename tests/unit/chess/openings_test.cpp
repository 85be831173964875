// Tests how books of openings are read.
#include <set>

#include "fixture.hpp"

namespace tourney::chess {
namespace {

// Each opening as its first position, unless that is the usual one, and its moves.
std::vector<std::string> openings_in(std::string_view text, const BookOptions& options = {}) {
  const Book book(text, options);
  std::vector<std::string> openings;
  for (Game game; openings.size() < book.size();) {
    book.set_up(openings.size(), game);
    std::string& line = openings.emplace_back();
    if (!is_standard_start(game.first_position())) line = fen_of(game.first_position());
    for (const Game::Played& played : game.played())
      line += ' ' + san_of(played.before, played.ply);
  }
  return openings;
}

TEST(ChessBooks, ReadEpdAsItIsSaved) {
  const std::vector<std::string> expected{
      "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1", "4k3/8/8/8/8/8/8/R3K3 w Q - 3 12",
      "4k3/8/8/8/8/8/8/R3K3 b - - 7 30", "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1"};
  EXPECT_EQ(openings_in("\xEF\xBB\xBF# my book\r\n\r\n4k3/8/8/8/4P3/8/8/4K3 b - e3;\r\n"
                        "  4k3/8/8/8/8/8/8/R3K3\tW  A - 3 12 ; c0 \"x\";\n \n"
                        "4k3/8/8/8/8/8/8/R3K3 b - - bm Kd7; hmvc 7; fmvn 30; id \"a b\";\n"
                        "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 0"),
            expected);
}

TEST(ChessBooks, ReadTheMainLinesOfPgnAsItIsSaved) {
  const std::vector<std::string> expected{
      " e4 e5 Nf3 Nc6 Bc4 Bc5 O-O",     " d4 d5", "4k3/P7/8/8/8/8/8/4K3 b - - 0 9 Kd7 a8=Q",
      "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", " c4 e5", " Nf3"};
  EXPECT_EQ(
      openings_in("\xEF\xBB\xBF% escaped\r\n[Event \"a \\\"b\\\"] \"c\" {\"] [Site \"C:\\\"]\r\n"
                  "\r\n{first\r\n[%clk 1]} 1.e4 $1 e5!? (1... c5 {)} (1... e6) 2. Nf3)\r\n"
                  "2. Ng1-f3 ; rest (\r\n2... Nc6$2 3. Bc4 +/- Bc5 4.0-0 1-0 1. d4 d5\n"
                  "[fen \"4k3/P7/8/8/8/8/8/4K3 b - - 0 9\"]\n9...Kd7 10. a8Q *\n\n"
                  "[Event \"?\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - -\"]\n\n"
                  "[Event \"?\"]\n1. c4 e5\n\n1. g1f3\n{the end}\n"),
      expected);
  EXPECT_EQ(openings_in("1. f3 e5 2. g4 Qh4# 0-1", {.max_plies = 3}).at(0), " f3 e5 g4");
}

TEST(ChessBooks, NameTheLineAndCauseOfAMistake) {
  const std::string good = "4k3/8/8/8/8/8/8/R3K3 w - -\n\n";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {good + "4k3/8/8/8/8/8/R3K3 w - -", "line 3: the board must have 8 ranks"},
      {good + "4k4/8/8/8/8/8/8/R3K3 w - -", "line 3: the board must have 8 ranks"},
      {good + "4k3/8/8/8/8/8/8/X3K3 w - -", "line 3: \"X\" is not a piece"},
      {good + "4k3/8/8/8/8/8/8/R3K3", "line 3: expected the side to move"},
      {good + "8/8/8/8/8/8/8/R3K3 w - -", "line 3: each side must have one king"},
      {good + "4k3/8/8/8/8/8/8/P3K3 w - -", "line 3: a pawn stands on"},
      {good + "4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -", "line 3: a side has more pieces"},
      {good + "R3k3/8/8/8/8/8/8/4K3 w - -", "line 3: the side that is not to move is in check"},
      {good + "4k3/8/8/8/8/8/8/R3K3 w K -",
       "line 3: the castling right \"K\" has no king and rook"},
      {good + "4k3/8/8/8/8/8/8/RK6 w Q -",
       "line 3: the castling right \"Q\" is possible only with"},
      {good + "4k3/8/8/8/8/8/8/R3K3 w - e6", "line 3: \"e6\" is not \"-\" or a square"},
      {good + "4k3/8/8/8/8/8/8/4K3 w - -", "line 3: the game is already over"},
      {"1. e4 e5\n2. Ke3", "line 2: \"Ke3\" is not a legal move in rnbqkbnr/"},
      {"1. d4 d5 2. Nf3 Nf6 3. Nd2", "line 1: \"Nd2\" fits more than one move"},
      {"1. e4\n{ e5\n2. d4", "line 2: this \"{\" is never closed"},
      {"1. e4\n( e5\n2. d4", "line 2: this \"(\" is never closed"},
      {"\n[Event x]", "line 2: expected a tag"},
      {"1. f3 e5 2. g4 Qh4# 0-1", "all its games are over; the setting book_plies"},
      {"1. e4 { e5 *\n[Event \"2\"]\n1. d4 {} d5 *", "line 1: this \"{\" is never closed"},
      {"[Variant \"Atomic\"]\n1. e4 *", "line 1: the variant \"Atomic\" is neither"},
      {{"\xFF\xFE"
        "4\0k\0",
        6},
       "line 1: this is not plain text"},
      {"4k3/8/8/8/8/8/8/R3K3 w - -\r4k3/8/8/8/8/8/8/R3K3 b - -", "line 1: the lines end in CR"},
      {"\r\n", "it holds no opening"}};
  for (const auto& mistake : mistakes) {
    const std::string error = error_of([&] { openings_in(mistake.first); });
    EXPECT_EQ(error.substr(0, mistake.second.size()), mistake.second) << error;
  }
}

TEST(ChessBooks, ReadOrRefuseAnyDamagedTextOrExcerpt) {
  const std::array<std::string, 3> sound{"r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2\n",
                                         "[Event \"a\"]\n1. e4 {b} e5 (1... c5) 2. Nf3 $1 *\n",
                                         "1 r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2\n\x01\x02"};
  const std::string_view letters = "18/ kKpPQhd-\"[]{(\\.\n\xFF";
  sdk::Random random(1);
  Rules rules = rules_with({{"chess960", "true"}});
  int refused = 0;
  for (unsigned attempt = 0; attempt < 6000; ++attempt) {
    std::string text = sound[attempt % 3];
    text.replace(random.below(text.size()), random.below(3), random.below(2),
                 letters[random.below(letters.size())]);
    try {
      if (attempt % 3 != 2) rules.load("openings", text);
      rules.restore(attempt % 3 == 2 ? text : rules.excerpt(round_of(attempt)));
      ASSERT_NE(rules.begin(round_of(attempt)), sdk::over);
    } catch (const sdk::Illegal&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 2000);
  EXPECT_LT(refused, 5500);
}

TEST(ChessOpenings, ComeInOrderOrByTheSeed) {
  const auto first_moves = [](const char* order) {
    Rules rules = rules_with({{"order", order}});
    rules.load("openings", "1. a3 * 1. b3 * 1. c3 *");
    Rules reader = rules_with({});
    std::string files;
    for (std::uint64_t index = 0; index < 30; ++index) {
      reader.restore(rules.excerpt(round_of(index, index)));
      EXPECT_EQ(reader.begin(round_of(index, index)), sdk::turn_of(black));
      files += square_name(reader.game().played().at(0).ply.to)[0];
    }
    return files;
  };
  EXPECT_EQ(first_moves("sequential").substr(0, 7), "abcabca");
  const std::string drawn = first_moves("random");
  EXPECT_NE(drawn, first_moves("sequential"));
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 3U);
}

TEST(ChessOpenings, VaryWithRandomPliesButNeverEndTheGame) {
  Rules rules = rules_with({{"random_plies", "100"}});
  std::set<std::string> positions;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    rules.begin(round_of(seed));
    ASSERT_EQ(rules.game().ending(), Ending::none);
    positions.insert(fen_of(rules.game().position()));
  }
  EXPECT_EQ(positions.size(), 200U);
}

}  // namespace
}  // namespace tourney::chess
