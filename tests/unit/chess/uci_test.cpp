// Tests what the UCI protocol writes, and what it makes of an engine's lines.
#include "plugins/chess/protocols/uci.hpp"

#include <utility>

#include "fixture.hpp"

namespace tourney::chess {
namespace {

constexpr const char* greeting =
    "Engine 1.0 by someone\r\nid name Engine\r\n\r\n"
    "option name Skill Level type spin default 20 min -5 max 20\r\n"
    "option name Threads type spin default 1 min 1 max 8\r\n"
    "option name Depth type spin default 1 min 1 max 8\r\n"
    "option name Clear Hash type button\r\n"
    "option name Book File type string default \r\n"
    "option name Use NNUE type check default true\r\n"
    "option name Pruning type combo default Always var Always var Fail High\r\nuciok\r\n";

struct UciConversation {
  explicit UciConversation(const Texts& params = {}, Rules begun_rules = begun())
      : rules(std::move(begun_rules)) {
    uci.params(sdk::Values(value_list(params).data()));
    uci.began();
  }

  bool shake(std::string_view text) {
    sdk::Input input(text, TOURNEY_MORE_MAY_COME);
    return uci.handshake(input);
  }
  std::string turn() {
    sent.clear();
    uci.your_turn();
    return sent;
  }
  std::string hear(std::string_view text) {
    turn();
    sdk::Input input(text, TOURNEY_MORE_MAY_COME);
    return uci.spell(uci.read(input).value());
  }

  Rules rules;
  std::string sent;
  tourney_sink sink{&sent, [](void* text, const char* bytes, std::size_t count) {
                      static_cast<std::string*>(text)->append(bytes, count);
                    }};
  UciProtocol uci{rules, {sdk::Writer(sink), white, 2}};
};

TEST(Uci, SetsTheOptionsOnceAndStartsEachGame) {
  UciConversation talk({{"skill_level", "-3.0"},
                        {"use nnue", "FALSE"},
                        {"threads", "2"},
                        {"Pruning", "fail high"},
                        {"Clear Hash", "true"},
                        {"Book File", "a b"},
                        {"option.Depth", "4"},
                        {"depth", "9"}});
  EXPECT_FALSE(talk.shake(""));
  EXPECT_EQ(std::exchange(talk.sent, ""), "uci\n");
  EXPECT_FALSE(talk.shake(greeting));
  EXPECT_EQ(talk.sent,
            "setoption name Threads value 2\nsetoption name Book File value a b\n"
            "setoption name Clear Hash\nsetoption name Pruning value Fail High\n"
            "setoption name Depth value 4\nsetoption name Skill Level value -3\n"
            "setoption name Use NNUE value false\nucinewgame\nisready\n");
  EXPECT_TRUE(talk.shake("info string loaded\nreadyok\n"));
  EXPECT_EQ(talk.turn(), "position startpos\ngo depth 9\n");
  talk.sent.clear();
  talk.uci.began();
  EXPECT_FALSE(talk.shake(""));
  EXPECT_EQ(talk.sent, "ucinewgame\nisready\n");
}

TEST(Uci, ExplainsAWrongParameter) {
  const auto error = [](const Texts& params, const Texts& settings = {}) {
    return error_of([&] { UciConversation(params, begun("", settings)).shake(greeting); });
  };
  EXPECT_EQ(error({{"Skill Level", "21"}}),
            "the option \"Skill Level\" must be a whole number from -5 to 20, not \"21\"");
  EXPECT_EQ(error({{"Pruning", "x"}}),
            "the option \"Pruning\" must be one of Always, Fail High, not \"x\"");
  EXPECT_EQ(error({{"Book File", "a\nquit"}}), "the option \"Book File\" cannot hold a line break");
  EXPECT_TRUE(error({{"nodes", "1.5"}}).starts_with("the parameter nodes must be a whole number"));
  EXPECT_TRUE(error({{"Hash", "1"}}).starts_with("the engine has no option \"Hash\"; its"));
  EXPECT_TRUE(error({}, {{"chess960", "true"}}).starts_with("the engine cannot play Chess960"));
}

TEST(Uci, TellsTheMovesTheLimitsAndTheClocks) {
  UciConversation talk({{"nodes", "0"}}, begun("1. e4 e5 2. Nf3 Nf6 3. Be2 Be7", {{"nodes", "5"}}));
  talk.shake(std::string(greeting) + "readyok\n");
  EXPECT_EQ(talk.turn(),
            "position startpos moves e2e4 e7e5 g1f3 g8f6 f1e2 f8e7\ngo movetime 100\n");
  play(talk.rules, "O-O O-O");
  const std::array<sdk::SeatClock, 2> clocks{{{1'500'900'000, 10'000'000, 7, 1}, {5, 0, 0, 1}}};
  talk.uci.clocks(clocks);
  EXPECT_TRUE(talk.turn().ends_with(" e1g1 e8g8\ngo wtime 1500 btime 1 winc 10 movestogo 7\n"));
}

TEST(Uci, CastlesOntoTheRookInChess960) {
  UciConversation talk({}, begun("4k3/8/8/8/8/8/8/4K2R w K -", {{"chess960", "true"}}));
  EXPECT_EQ(talk.turn(), "position fen 4k3/8/8/8/8/8/8/4K2R w H - 0 1\ngo\n");
  EXPECT_EQ(talk.hear("bestmove e1h1\n"), "bestmove e1h1\n");
}

TEST(Uci, TakesTheLastExactScoreOfTheBestLine) {
  UciConversation talk;
  EXPECT_EQ(talk.hear("info depth 3\ninfo score cp +12 pv e2e4\n"
                      "info depth 3 multipv 12 score cp -5\ninfo string score cp 9 bestmove a2a3\n"
                      "info depth 4 score cp 80 lowerbound nodes 99\ninfo depth 5\nnoise\n"
                      " bestmove\te2e4 ponder e7e5 \r\n"),
            "info depth 3 score cp 12\nbestmove e2e4\n");
  EXPECT_EQ(talk.hear("info depth 4 score mate -2 upperbound\nbestmove d2d4\n"),
            "info depth 4 score mate -2\nbestmove d2d4\n");
  EXPECT_EQ(talk.hear("info score cp nan depth\nbestmove c2c4\n"), "bestmove c2c4\n");
  for (const char* line :
       {"bestmove (none)\n", "bestmove\n", "bestmove e2e5\n", "bestmove e2e4x\n"}) {
    EXPECT_THROW(talk.hear(line), sdk::Illegal) << line;
  }
}

}  // namespace
}  // namespace tourney::chess
