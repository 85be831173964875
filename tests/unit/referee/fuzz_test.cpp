// Seeded noise for all that reads a player's output or a stored replay, in every bundled game.
#include <gtest/gtest.h>

#include <cmath>
#include <tourney/values.hpp>

#include "core/errors.hpp"
#include "loader/describe.hpp"
#include "loader/dialogue.hpp"
#include "players/stderr_log.hpp"
#include "referee/decode_replay.hpp"
#include "referee/random_round.hpp"

namespace tourney::referee {
namespace {

GameSetup setup_with_defaults(const std::string& game, const Values& settings = {}) {
  GameSetup setup;
  setup.game.name = game;
  setup.settings = settings;
  const GameInfo info = loader::describe_game(loader::Library(loader::library_of(setup.game)));
  setup.seats = info.min_seats;
  for (const Option& option : info.settings) {
    if (option.default_value) setup.settings.emplace(option.name, *option.default_value);
  }
  return setup;
}

std::vector<GameSetup> bundled_setups() {
  return {setup_with_defaults("knockout"), setup_with_defaults("light-cycles"),
          setup_with_defaults("chess"), setup_with_defaults("huckle-buckle"),
          setup_with_defaults("huckle-buckle", {{"role", std::string("hider")}})};
}

std::string noise(sdk::Random& random) {
  static const std::vector<std::string> pieces{"0 1\n",
                                               "1 0\n",
                                               "-1 1\r\n",
                                               "up\n",
                                               "LEFT\n",
                                               "bestmove e2e4\n",
                                               "info score cp ",
                                               "hotter\n",
                                               "cooler\n",
                                               "correct\n",
                                               "#metric a ",
                                               "#metric ",
                                               "nan",
                                               "1e999",
                                               "0",
                                               "7",
                                               "-",
                                               "+",
                                               " ",
                                               "\n",
                                               "\n",
                                               "9223372036854775807 ",
                                               "-9223372036854775808 ",
                                               "99999999999999999999"};
  std::string text;
  for (unsigned count = random.below(12); count != 0; --count) {
    text += random.below(12) == 0 ? std::string(1, static_cast<char>(random.below(256)))
                                  : pieces[random.below(pieces.size())];
  }
  return text;
}

// What the protocol makes of seat 0's first move, when the text arrives in pieces of this size.
std::pair<loader::ParsedMove::Status, loader::Move> parse_first_move(
    loader::GameInstance& game, const tourney_protocol& protocol, std::string_view text,
    std::size_t piece) {
  game.begin(1, 0);
  std::string outbox;
  std::string pending;
  loader::Dialogue dialogue(protocol, game, 0, 1, outbox);
  dialogue.tell(TOURNEY_ROUND_BEGAN);
  dialogue.tell(TOURNEY_YOUR_TURN, 0);
  if ((protocol.flags & TOURNEY_WANTS_PAUSES) != 0) dialogue.feed("", TOURNEY_PAUSED);
  for (;;) {
    const bool closed = text.empty();
    pending += text.substr(0, piece);
    text.remove_prefix(std::min(piece, text.size()));
    const loader::ParsedMove parsed =
        dialogue.feed(pending, closed ? TOURNEY_CLOSED : TOURNEY_MORE_MAY_COME);
    if (parsed.status == loader::ParsedMove::Status::move) {
      game.play(0, parsed.move);
      return {parsed.status, parsed.move};
    }
    if (closed || parsed.status == loader::ParsedMove::Status::illegal) return {parsed.status, 0};
    pending.erase(0, parsed.used);
  }
}

TEST(Fuzz, AnyOutputIsReadAlikeWholeAndByteByByte) {
  sdk::Random random(1);
  for (const GameSetup& setup : bundled_setups()) {
    loader::GameInstance game(setup);
    unsigned moves = 0;
    for (const tourney_protocol* protocol : loader::protocols_of(game.abi())) {
      if ((protocol->flags & TOURNEY_FOR_PEOPLE) != 0) continue;
      if ((loader::protocol_support(*protocol, game).seats & 1U) == 0) continue;
      for (int attempt = 0; attempt < 2000; ++attempt) {
        const std::string text = noise(random);
        const auto whole = parse_first_move(game, *protocol, text, text.size());
        ASSERT_EQ(whole, parse_first_move(game, *protocol, text, 1))
            << protocol->name << ": " << testing::PrintToString(text);
        moves += whole.first == loader::ParsedMove::Status::move ? 1 : 0;
      }
    }
    EXPECT_GT(moves, 0U) << setup.game.name;
  }
}

TEST(Fuzz, MetricsAreFiniteAndDoNotDependOnHowStderrArrives) {
  sdk::Random random(2);
  std::size_t found = 0;
  for (int attempt = 0; attempt < 5000; ++attempt) {
    const std::string text =
        noise(random) + std::string(random.below(2) * 250, ' ') + noise(random);
    std::array<players::StderrLog, 2> streams;
    streams[0].add(text);
    for (const char byte : text) streams[1].add({&byte, 1});
    std::array<std::vector<MetricRow>, 2> metrics;
    for (const int way : {0, 1}) streams[way].move_metrics_to(0, metrics[way]);
    ASSERT_EQ(metrics[0].size(), metrics[1].size()) << testing::PrintToString(text);
    for (std::size_t place = 0; place < metrics[0].size(); ++place, ++found) {
      EXPECT_EQ(metrics[0][place].value, metrics[1][place].value);
      EXPECT_TRUE(std::isfinite(metrics[0][place].value));
    }
  }
  EXPECT_GT(found, 0U);
}

void damage(Round& round, sdk::Random& random) {
  switch (random.below(5)) {
    case 0:
      round.replay.resize(random.below(round.replay.size() + 4));
      break;
    case 1:
      round.row.plies = random.next() >> (32 + random.below(32));
      break;
    case 2:
      round.seats[random.below(round.seats.size())].forfeit_ply = random.below(round.row.plies + 2);
      break;
    default:
      if (round.replay.empty()) break;
      round.replay[random.below(round.replay.size())] = static_cast<char>(random.below(256));
  }
}

TEST(Fuzz, ADamagedReplayIsDecodedOrRefusedAsBadInput) {
  sdk::Random random(3);
  Heartbeat heartbeat;
  for (const GameSetup& setup : bundled_setups()) {
    loader::GameInstance game(setup);
    const DecodeOptions options{std::vector<std::string>(setup.seats), Positions::last};
    unsigned refused = 0;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      const Round sound = play_random_round(game, seed, seed, heartbeat).round;
      for (int attempt = 0; attempt < 25; ++attempt) {
        Round round = sound;
        damage(round, random);
        try {
          decode_replay(game, round, options, heartbeat);
        } catch (const InputError& error) {
          EXPECT_TRUE(std::string_view(error.what()).starts_with("the replay is damaged"));
          ++refused;
        }
      }
    }
    EXPECT_GT(refused, 20U) << setup.game.name;
  }
}

}  // namespace
}  // namespace tourney::referee
