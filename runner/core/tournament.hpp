// A tournament that is ready to play, and its pairings. `run`, `match` and `judge` each build one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/entrant.hpp"
#include "core/game.hpp"
#include "core/objective.hpp"
#include "core/play_request.hpp"
#include "core/seeds.hpp"

namespace tourney::inline core {

enum class StopRule : std::uint8_t { none, betting, sprt };

// The kind of Elo in an SPRT's hypotheses. Normalized Elo is measured in standard deviations.
enum class SprtModel : std::uint8_t { logistic, normalized };
inline const Strings sprt_model_names{"logistic", "normalized"};

// Version 1 had smaller stakes, looked only after whole batches, and counted the seeds won in every
// game. A stored tournament keeps the version that it began with.
inline constexpr unsigned newest_stop_version = 2;

struct StopSettings {
  StopRule rule = StopRule::none;
  double alpha = 0.05;
  // For sprt: the hypotheses on the first entrant's advantage over the second.
  double beta = 0.05;
  double elo0 = 0;
  double elo1 = 0;
  std::optional<Duration> time;  // a wall-clock budget for one run
  unsigned version = newest_stop_version;
  SprtModel model = SprtModel::logistic;
};

// Under format "judge" a batch is one test, and `rounds` is tests * batch.
struct JudgeSettings {
  bool keep_going = true;
  bool golf = false;
  std::optional<std::uint64_t> only_test;  // from 1
};

inline constexpr const char* ladder_format_name = "ladder";

struct LadderSettings {
  std::optional<std::uint32_t> keep;  // how many earlier versions of each name play on; empty: all
  std::optional<std::uint64_t> rounds_per_newcomer;  // what one adds to the budget under --watch
};

// The entrant whose rating is fixed.
struct Anchor {
  std::string entrant;  // "greedy" for its current version, or "mine@1"
  double elo = 0;
};

struct Tournament {
  // The identity: changing any of these makes it another tournament in the database.
  std::string name;
  std::string format;
  std::optional<std::uint64_t> seed = 1;  // empty: secret, drawn once and stored
  std::uint32_t batch_size = 50;          // cases that one process plays
  GameSpec game;
  std::vector<Values> settings{Values{}};  // one per variant of a sweep, defaults filled in
  std::uint32_t seats = 2;                 // at the largest table
  std::vector<std::uint32_t> mixed_seats;  // all the sizes, if there are several; rising
  // A pairing rotates its seats if this is set and all its entrants can swap.
  bool swap_seats = true;
  Limits limits;

  // These may change from one run to the next.
  std::uint64_t rounds = 0;  // per pairing, over all rotations; a ladder's whole budget
  std::vector<Entrant> entrants;
  std::vector<std::size_t> opponents;   // gauntlet and judge: into `entrants`
  std::optional<std::uint32_t> stages;  // Swiss
  LadderSettings ladder;
  std::optional<Anchor> anchor;
  StopSettings stop;
  Scoring scoring;
  std::optional<JudgeSettings> judging;
  // If some cases are left out (see schedule::CaseFilter), how many are played at least.
  std::optional<std::uint64_t> picked_cases;
  std::vector<bool> is_picked;     // by case, from --cases; empty for all
  std::uint32_t kill_retries = 3;  // for each entrant, in the whole tournament

  // How it is played, and where it came from.
  GameInfo info;
  Strings case_names;                         // by case; empty if the cases have no names
  std::optional<std::uint64_t> listed_cases;  // how many there are, if they do not come from seeds
  std::optional<std::uint64_t> distinct_starts;  // over all settings, if the game can count them
  std::uint64_t max_log = default_max_log;
  bool keeps_long_dialogues = true;
  bool pin = true;
  std::uint32_t cores = 1;  // per worker
  Values cluster;           // the [cluster] table
  std::string config_path;
  std::string config_text;

  bool is_ladder() const { return format == ladder_format_name; }
  std::vector<std::uint32_t> table_sizes() const {
    return mixed_seats.empty() ? std::vector{seats} : mixed_seats;
  }
};

// Returns "" if the case has no name.
inline std::string case_name_in(const Strings& names, std::uint64_t case_index) {
  return case_index < names.size() ? names[case_index] : "";
}

// Entrants who meet for a number of cases.
struct Pairing {
  std::int64_t id = 0;  // given by the database
  std::uint32_t stage = 0;
  // Into Tournament::entrants. In rotation r, the one at position p takes seat (p + r) % seats.
  std::vector<std::size_t> entrants;
  std::size_t variant = 0;  // into Tournament::settings
  bool swapped = false;
  std::uint64_t cases = 0;

  std::uint32_t seats() const { return static_cast<std::uint32_t>(entrants.size()); }
  std::uint32_t rotations() const { return swapped ? seats() : 1; }
};

constexpr unsigned seat_of(unsigned position, unsigned rotation, unsigned seats) {
  return (position + rotation) % seats;
}
constexpr unsigned position_of(unsigned seat, unsigned rotation, unsigned seats) {
  return (seat + seats - rotation) % seats;
}

inline GameSetup game_setup_of(const Tournament& tournament, const Pairing& pairing) {
  return {tournament.game, tournament.settings.at(pairing.variant), pairing.seats(),
          pairing.swapped};
}

// The key of a pairing's seeds. Most of a ladder's pairings play only a few cases, so with one key
// the whole ladder would rest on a few seeds.
inline SeedKey key_of_stage(const SeedKey& key, bool is_ladder, std::uint32_t stage) {
  return is_ladder ? derived_key(key, stage) : key;
}

// The caller still has to set the cases.
inline PlayRequest play_request_for(const Tournament& tournament, const Pairing& pairing,
                                    const SeedKey& key) {
  PlayRequest request{game_setup_of(tournament, pairing),
                      {},
                      key_of_stage(key, tournament.is_ladder(), pairing.stage)};
  for (const std::size_t entrant : pairing.entrants) {
    request.players.push_back(tournament.entrants[entrant].player);
    request.names.push_back(tournament.entrants[entrant].name);
  }
  request.max_log = tournament.max_log;
  request.keeps_long_dialogues = tournament.keeps_long_dialogues;
  request.batch_size = tournament.batch_size;
  request.judged = tournament.judging.has_value();
  request.cores = tournament.pin ? tournament.cores : 0;
  return request;
}

}  // namespace tourney::inline core
