#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "config/document.hpp"
#include "config/quantities.hpp"
#include "config/shell_words.hpp"
#include "core/text.hpp"

namespace tourney::config {
namespace {

using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""min;
using Words = std::vector<std::string>;

std::string jumble(std::mt19937_64& random, const Words& pieces, std::size_t most) {
  std::string text;
  for (std::size_t left = random() % (most + 1); left > 0; --left) {
    text += random() % 20 == 0 ? std::string(1, static_cast<char>(random()))
                               : pieces[random() % pieces.size()];
  }
  return text;
}

TEST(Quantities, ATimeMayBeWrittenInAnyUsualWay) {
  for (const char* text :
       {"1500ms", "1.5s", "1.5 s", " 1.5 S ", "1s 500ms", "1.5 seconds", ".025min", "1500000µs"}) {
    EXPECT_EQ(parse_duration(text), 1500ms) << text;
  }
  EXPECT_EQ(parse_duration("1h30m"), 90min);
}

TEST(Quantities, AnUnclearTimeIsRefused) {
  for (const char* text : {"", "2", "s", "1,5s", "-1s", "0s", "1.2.3s", "1s 1s", "1ms 1s", "1e3s",
                           "2 MB", "400d", "1 000ms"}) {
    EXPECT_THROW(parse_duration(text), InputError) << text;
  }
}

TEST(Quantities, ATimeControlIsMovesABankAndAnIncrement) {
  const std::pair<const char*, TimeControl> cases[] = {{"10+0.1", {10'000ms, 100ms}},
                                                       {" 40 / 60 + 0.5 ", {1min, 500ms, 40}},
                                                       {"1:30+1", {90'000ms, 1000ms}},
                                                       {"5m+100ms", {5min, 100ms}},
                                                       {"60", {1min}},
                                                       {"60+0", {1min}}};
  for (const auto& [text, control] : cases) EXPECT_EQ(parse_time_control(text), control) << text;
  for (const char* text : {"", "0", "0+1", "+1", "1+", "1+1+1", "1+-1", "0/60", "/60", "40/",
                           "1:", "1:75", ":30", "1:2:3", "1,5", "inf", "1+400d", "2.5/60"}) {
    EXPECT_THROW(parse_time_control(text), InputError) << text;
  }
}

TEST(Quantities, AMegabyteIsAMebibyte) {
  for (const char* text : {"512MiB", "512MB", "512 mb", "512M", "0.5GB", "524288 KB"}) {
    EXPECT_EQ(parse_size(text), 512 * mib) << text;
  }
  for (const char* text : {"512", "MB", "0MB", "-1MB", "512 MBs", "99999999999999999999999GB"}) {
    EXPECT_THROW(parse_size(text), InputError) << text;
  }
}

TEST(Quantities, WholeNumbersOfAUnitAreReadExactly) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const std::uint64_t count = 1 + random() % 10'000'000;
    ASSERT_EQ(parse_duration(fmt::format("{}ms", count)), std::chrono::milliseconds(count));
    ASSERT_EQ(parse_size(fmt::format("{} KiB", count)), count * kib);
  }
}

TEST(Quantities, AnyTextIsInRangeOrRefused) {
  const Words pieces = {"0", "1", "7",  "99999999999", ".", " ",  "-",
                        "e", "s", "ms", "m",           "B", "GiB"};
  std::mt19937_64 random(2);
  int accepted = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    const std::string text = jumble(random, pieces, 5);
    try {
      if (trial % 2 == 0) {
        const Duration time = parse_duration(text);
        ASSERT_TRUE(time > Duration{} && time <= std::chrono::days(366)) << text;
      } else {
        const std::uint64_t size = parse_size(text);
        ASSERT_TRUE(size > 0 && size <= 16 * mib * mib) << text;
      }
      ++accepted;
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(accepted, 100);
}

TEST(ShellWords, QuotesAndBackslashesWorkAsInAShell) {
  EXPECT_EQ(split_command(R"(  python3  'my bot/a.py' "x \"y\" \n" a\ b '' c'd'"e" )"),
            (Words{"python3", "my bot/a.py", R"(x "y" \n)", "a b", "", "cde"}));
  EXPECT_EQ(split_command("a \\\n b\r\n"), (Words{"a", "b"}));
}

TEST(ShellWords, NothingIsExpanded) {
  EXPECT_EQ(split_command("$HOME ~ *.py `id` '&&'"), (Words{"$HOME", "~", "*.py", "`id`", "&&"}));
}

TEST(ShellWords, WhatOnlyAShellCouldDoIsRefused) {
  for (const char* text : {"make && ./bot", "./bot > log", "./bot 'open", "./bot \"open\\\""}) {
    EXPECT_THROW(split_command(text), InputError) << text;
  }
}

TEST(ShellWords, QuotedWordsComeBackTheSameAndAnyTextIsSplitOrRefused) {
  const Words pieces = {"a", " ", "'", "\"", "\\", "\n", "&&", "$x", "é"};
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 5000; ++trial) {
    Words words(random() % 4);
    for (std::string& word : words) word = jumble(random, pieces, 6);
    ASSERT_EQ(split_command(shell_join(words)), words);
    const std::string text = jumble(random, pieces, 10);
    try {
      ASSERT_LE(join(split_command(text), "").size(), text.size());
    } catch (const InputError&) {
      continue;
    }
  }
}

TEST(Document, DotsAndBracketsInStringsAndCommentsAreNotNesting) {
  const std::string many = std::string(40, '.') + std::string(40, '[');
  const Node root =
      parse_toml(fmt::format("# {0}\na = '{0}\\'\nb = \"\\\"{0}\"\nc = '''\n{0}''''\n", many), "t");
  EXPECT_EQ(root.find("a")->text(), many + "\\");
  EXPECT_EQ(root.find("c")->location, "t:4");
}

TEST(Document, AKeyOfGreatDepthIsRefusedHoweverItIsQuoted) {
  for (const char* part : {"a.", "',' .", "\"#\\\"=\"."}) {
    std::string text;
    for (int depth = 0; depth < 100'000; ++depth) text += part;
    EXPECT_THROW(parse_toml(text + "a = 1", "t"), InputError) << part;
  }
}

}  // namespace
}  // namespace tourney::config
