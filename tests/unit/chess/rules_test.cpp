// Tests the moves, the endings and the notation of chess.
#include <set>

#include "fixture.hpp"

namespace tourney::chess {
namespace {

std::uint64_t perft(const Position& position, int depth) {
  const LegalMoves moves(position);
  if (depth == 1) return moves.size();
  std::uint64_t count = 0;
  for (const Ply ply : moves) count += perft(position.after(ply), depth - 1);
  return count;
}

// These positions are the usual ones among engine authors.
TEST(ChessMoves, GiveThePublishedPerftCounts) {
  const auto count = [](const char* fen, int depth) { return perft(parse_fen(fen, false), depth); };
  EXPECT_EQ(perft(start_position(), 4), 197'281U);
  EXPECT_EQ(count("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4),
            4'085'603U);
  EXPECT_EQ(count("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5), 674'624U);
  EXPECT_EQ(count("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4), 422'333U);
  EXPECT_EQ(count("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3), 62'379U);
  EXPECT_EQ(count("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 3),
            89'890U);
  EXPECT_EQ(count("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1), 218U);
}

TEST(ChessMoves, GiveThePublishedPerftCountsOfChess960) {
  const auto count = [](const char* fen) { return perft(parse_fen(fen, true), 4); };
  EXPECT_EQ(count("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"), 326'672U);
  EXPECT_EQ(count("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9"), 667'366U);
  EXPECT_EQ(count("b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9"), 273'318U);
  EXPECT_EQ(count("qbbnnrkr/2pp2pp/p7/1p2pp2/8/P3PP2/1PPP1KPP/QBBNNR1R w hf - 0 9"), 382'958U);
  EXPECT_EQ(count("1nbbnrkr/p1p1ppp1/3p4/1p3P1p/3Pq2P/8/PPP1P1P1/QNBBNRKR w HFhf - 0 9"),
            1'171'749U);
}

std::string move_list(const char* fen, bool chess960) {
  const Position position = parse_fen(fen, chess960);
  std::string text;
  for (const Ply ply : LegalMoves(position)) text += san_of(position, ply) + ' ';
  return text;
}

TEST(ChessMoves, KeepTheOrderThatReplaysDependOn) {
  EXPECT_EQ(move_list("7k/1P6/8/3pP3/8/8/P6P/R3K2R w KQ d6", false),
            "a3 a4 h3 h4 e6 b8=Q+ b8=R+ b8=B b8=N Rb1 Rc1 Rd1 Rf1 Rg1 Kd1 Kf1 Kd2 Ke2 Kf2 exd6 "
            "O-O-O O-O ");
}

TEST(ChessMoves, DoNotCastleIntoACheckThatTheRookHid) {
  EXPECT_NE(move_list("7k/8/8/8/8/8/8/nRK5 w B -", true).find("O-O-O"), std::string::npos);
  EXPECT_EQ(move_list("7k/8/8/8/8/8/8/rRK5 w B -", true).find("O-O-O"), std::string::npos);
}

TEST(ChessStarts, AreNumberedAsUsualAndAllDiffer) {
  std::set<std::string> ranks;
  for (unsigned number = 0; number < 960; ++number) ranks.insert(fen_of(start_position(number)));
  EXPECT_EQ(ranks.size(), 960U);
  EXPECT_EQ(fen_of(start_position()), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
  EXPECT_EQ(fen_of(start_position(0)).substr(0, 8), "bbqnnrkr");
  EXPECT_EQ(fen_of(start_position(959)).substr(0, 8), "rkrnnqbb");
}

TEST(ChessNotation, ReadsBackEveryMoveAndPositionOfRandomGames) {
  sdk::Random random(1);
  for (int round = 0; round < 12; ++round) {
    const bool chess960 = round % 2 == 1;
    Game game;
    game.start(start_position(chess960 ? random.below(960) : standard_start));
    for (; game.ending() == Ending::none; game.play({random.below(game.legal().size())})) {
      const Position& position = game.position();
      for (const FenStyle style : {FenStyle::x_fen, FenStyle::shredder}) {
        ASSERT_TRUE(parse_fen(fen_of(position, style), chess960).repeats(position));
      }
      for (unsigned index = 0; index < game.legal().size(); ++index) {
        const Ply ply = game.legal()[index];
        const std::string coordinates = coordinates_of(position, ply, chess960);
        ASSERT_EQ(parse_san(position, game.legal(), san_of(position, ply)), index);
        ASSERT_EQ(parse_coordinates(position, game.legal(), coordinates, chess960), index);
      }
    }
  }
}

TEST(ChessNotation, NamesOnlyAsMuchOfTheOriginAsIsNeeded) {
  const std::string moves = move_list("1k6/8/8/8/4Q2Q/8/8/K6Q w - -", false);
  for (const char* san : {" Qee1 ", " Qh4e1 ", " Q1e1 ", " Qb7# "}) {
    EXPECT_NE(moves.find(san), std::string::npos) << san << "in " << moves;
  }
  EXPECT_EQ(fen_of(parse_fen("4k3/8/8/8/8/8/8/4KR1R w F -", true)),
            "4k3/8/8/8/8/8/8/4KR1R w F - 0 1");
}

TEST(ChessScores, AllSurviveAMoveAndUci) {
  for (int value = -32'767; value <= 32'767; ++value) {
    const Score score = Choice::unpacked(Choice{7, Score(value), 9}.packed()).score.value();
    const Score again =
        score.is_mate() ? Score::mate_in(score.moves_to_mate()) : Score::centipawns(score.value());
    ASSERT_EQ(again.value(), value);
  }
  EXPECT_LT(Score::mate_in(INT64_MIN).value(), Score::centipawns(INT64_MIN).value());
}

Ending ending_of(const std::string& fen, const char* moves, const Texts& settings = {}) {
  Rules rules = begun(fen, settings);
  return play(rules, moves);
}

TEST(ChessEndings, FollowTheLaws) {
  EXPECT_EQ(ending_of("", "f3 e5 g4 Qh4"), Ending::checkmate);
  EXPECT_EQ(ending_of("k7/8/1K6/8/8/8/2Q5/8 w - -", "Qc7"), Ending::stalemate);
  EXPECT_EQ(ending_of("k7/8/1K6/8/8/8/2Q5/8 w - - 98 70", "Qc3 Kb8"), Ending::fifty_moves);
  EXPECT_EQ(ending_of("k7/8/1K6/8/8/8/2Q5/8 w - - 99 70", "Qc8"), Ending::checkmate);
  EXPECT_EQ(ending_of("k7/8/8/8/8/8/r7/KN6 w - -", "Kxa2"), Ending::insufficient_material);
  EXPECT_EQ(ending_of("k1b5/8/8/8/8/8/r7/KB6 w - -", "Kxa2"), Ending::insufficient_material);
  EXPECT_EQ(ending_of("kb6/8/8/8/8/8/r7/KB6 w - -", "Kxa2"), Ending::none);
  EXPECT_EQ(ending_of("k7/8/8/8/8/8/r7/KNN5 w - -", "Kxa2"), Ending::none);
}

TEST(ChessEndings, CountARepetitionOnlyWithTheSameRights) {
  EXPECT_EQ(ending_of("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"), Ending::repetition);
  EXPECT_EQ(ending_of("1. Nf3 Nf6 2. Ng1 Ng8 *", "Nf3 Nf6 Ng1 Ng8"), Ending::repetition);
  EXPECT_EQ(ending_of("4k3/8/8/8/8/8/8/4K2R w K -", "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8"),
            Ending::none);
  const char* const moves = "e4 Kg8 Kb1 Kh8 Ka1 Kg8 Kb1 Kh8 Ka1";
  EXPECT_EQ(ending_of("7k/8/8/8/3p4/8/4P3/K7 w - -", moves), Ending::none);
  // The pawn is pinned, so it never could capture en passant.
  EXPECT_EQ(ending_of("7k/8/8/8/3p4/8/1B2P3/K7 w - -", moves), Ending::repetition);
}

TEST(ChessAdjudication, ResignsForTheSideWhoseScoreStaysLow) {
  Texts settings{{"resign_score", "500"}, {"resign_moves", "2"}};
  Rules rules = begun("", settings);
  EXPECT_EQ(play(rules, "a3@-500 a6 b3@-499 b6 c3@-600 c6 d3 d6 e3@-600 e6 f3@-500"),
            Ending::resignation);
  sdk::Result result{};
  rules.result(result);
  EXPECT_GT(result.place[white], result.place[black]);

  settings["resign_two_sided"] = "true";
  EXPECT_EQ(ending_of("", "a3@-600 a6@0 b3@-600 b6@600 c3@-600 c6@600 d3@-600", settings),
            Ending::resignation);
}

TEST(ChessAdjudication, DrawsAfterLevelScoresWithoutProgress) {
  Texts settings{{"draw_score", "10"}, {"draw_moves", "2"}};
  EXPECT_EQ(ending_of("", "Nf3@0 Nf6@11 Nc3@0 Nc6@0 e3@0 Rb8@-10 Rb1@10 Rg8@0", settings),
            Ending::level_scores);
  settings["draw_after"] = "3";
  EXPECT_EQ(ending_of("", "Nf3@0 Nf6@0 Nc3@0 Nc6@0 Rb1@0 Rb8@0", settings), Ending::level_scores);
  EXPECT_EQ(ending_of("1. e4 *", "e5 d4 d5 c4", {{"max_moves", "2"}}), Ending::move_limit);
  EXPECT_EQ(error_of([] {
              rules_with({{"draw_moves", "8"}});
            }),
            "the setting draw_moves needs draw_score too");
}

}  // namespace
}  // namespace tourney::chess
