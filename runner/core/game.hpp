// Identifies a game and its setup, and holds what the game declares about itself.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/limits.hpp"
#include "core/values.hpp"

namespace tourney::inline core {

enum class Payoff : std::uint8_t { ranks, high_score, low_score };

// A set of seats, as bits.
using SeatMask = std::uint32_t;
constexpr SeatMask all_seats(unsigned count) { return (1U << count) - 1; }

struct GameSpec {
  // "plugin", or the name of an external::RefereeKind.
  std::string kind = "plugin";
  std::string name;
  // A plugin's declared version, or a hash of a referee's files.
  std::string version;
  // The absolute path of the library or package, or a pattern of inputs. Empty for a bundled game.
  std::string path;
  // For executable referees: the command template, its folder, and the external::RefereeOptions.
  Strings command;
  std::string dir;
  Values options;

  bool is_plugin() const { return kind == "plugin"; }
  bool operator==(const GameSpec&) const = default;
};

// A case that is given as files. The paths are absolute, and `answer` may be empty.
struct CaseFiles {
  std::string name;
  std::string input;
  std::string answer;
};

// A game with its settings and seats.
struct GameSetup {
  GameSpec game;
  Values settings;
  std::uint32_t seats = 2;
  bool swapped = false;  // each case is played in every rotation

  std::uint32_t rotations() const { return swapped ? seats : 1; }
  bool operator==(const GameSetup&) const = default;
};

struct StrategyInfo {
  std::string name;
  std::string summary;
  std::string game;
  std::uint32_t version = 1;
  std::vector<Option> params;
};

struct ProtocolInfo {
  std::string name;
  std::string summary;
  bool for_people = false;
};

struct GameInfo {
  std::string name;
  std::string summary;
  std::string version;
  std::uint32_t min_seats = 1;
  std::uint32_t max_seats = 1;
  Payoff payoff = Payoff::ranks;
  std::vector<Option> settings;
  std::vector<StrategyInfo> strategies;
  std::vector<ProtocolInfo> protocols;
  bool has_picture = false;
  Strings export_formats;  // in which the game can write a round, such as "pgn"
};

// The conditions under which a program is judged.
struct Contest {
  std::uint32_t tests = 1;
  std::uint32_t rounds_per_test = 1;
  bool golf = false;
  std::string opponent;  // one of the game's strategies; empty when solo
  Limits limits;
};

// The seats in which a program may speak a protocol.
struct ProtocolSupport {
  std::string name;
  SeatMask seats = 0;
  std::string refusal;  // the reason, if `seats` is empty
};

// What a game declares about one GameSetup.
struct SetupInfo {
  std::uint32_t move_bits = 0;             // 0: the replay is the referee's log, as text
  std::vector<ProtocolSupport> protocols;  // for programs; the first usable one is the default
  std::optional<Contest> contest;
  std::uint64_t listed_cases = 0;  // 0 if its cases come from seeds
  std::uint32_t batch_limit = 0;   // the most cases that a batch should hold by default; 0 for any
  std::uint64_t distinct_starts = 0;  // 0 if they are too many to count
};

}  // namespace tourney::inline core
