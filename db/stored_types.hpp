// The values that Reader returns: stored tournaments, versions, entries, pairings and rounds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/records.hpp"
#include "core/tournament.hpp"
#include "db/totals.hpp"

namespace tourney::db {

struct StoredTournament {
  std::int64_t id = 0;
  std::string identity;  // JSON: see encode_identity
  std::string hash;      // of `identity`
  std::string name;
  std::string label;
  std::string format;
  std::optional<std::uint64_t> seed;  // empty: secret
  SeedKey key{};
  std::uint32_t batch = 0;  // cases in a batch
  // Do not run its path or command: the database may be a stranger's. See cli/result_options.hpp.
  GameSpec game;
  Payoff payoff = Payoff::ranks;
  std::vector<Values> settings;  // one per variant
  std::uint32_t seats = 2;       // at the largest table
  std::vector<std::uint32_t> mixed_seats;
  bool swap_seats = true;
  Limits limits;
  Strings case_names;   // by case; empty if the cases have no names
  bool staged = false;  // its later stages depend on results

  // As of its last run.
  std::uint64_t rounds = 0;             // asked for, per pairing; a ladder's whole budget
  std::vector<std::int64_t> opponents;  // versions' ids
  std::optional<std::uint32_t> stages;
  std::optional<std::uint64_t> added_rounds;  // to a ladder's budget, by its newcomers
  std::optional<Anchor> anchor;
  StopSettings stop;
  Scoring scoring;
  std::optional<JudgeSettings> judging;
  std::optional<std::uint64_t> picked_cases;
  std::optional<std::uint64_t> listed_cases;
  std::optional<std::uint64_t> distinct_starts;
  bool pin = true;
  std::uint32_t cores = 1;  // per worker
  std::string config_path;
  std::string config_text;
  std::string state;             // "running", "interrupted" (also after a kill) or "finished"
  bool out_of_time = false;      // it is "interrupted" because its last run spent its time budget
  bool marked_finished = false;  // by its last run or merge, even if rounds are missing
  std::string shard;             // "I/N", if the file holds only one shard
  std::string created;           // "2026-01-31 09:15:00", UTC
  std::string last_run;

  std::string shard_name() const { return shard.empty() ? "1/1" : shard; }
  bool is_ladder() const { return format == ladder_format_name; }
  SeedKey key_of_stage(std::uint32_t stage) const {
    return core::key_of_stage(key, is_ladder(), stage);
  }
  bool is_opponent(std::int64_t version) const { return contains(opponents, version); }
};

// Versions are numbered from 1 for each name, within a game.
struct StoredVersion {
  std::int64_t id = 0;
  std::string game;
  std::string name;
  std::uint32_t number = 0;
  std::string label;
  std::string hash;
  std::string recipe;
  Values params;
  bool files_kept = true;
  std::optional<std::uint64_t> source_chars;
  std::optional<std::uint64_t> source_bytes;
  std::string created;

  std::string full_name() const { return name + "@" + std::to_string(number); }
};

struct StoredFile {
  std::string name;  // checked to be relative, with no ".."
  std::string hash;
  std::string bytes;
  bool executable = false;
};

// A version in a tournament.
struct StoredEntry {
  StoredVersion version;
  bool in_roster = true;               // in the roster of the last run
  std::uint32_t roster_index = 0;      // in the last roster that had it, from 0
  std::optional<std::string> failure;  // why it did not build or start
  // As it last played.
  Limits limits;
  bool is_library = false;
  std::string protocol;
  bool isolate = false;
  bool sandbox = false;
  std::string guards;  // the sandbox's protections, in words
  Submission submission;
  std::optional<double> pass_mark;
};

struct StoredPairing {
  std::int64_t id = 0;
  std::int64_t tournament = 0;
  std::uint32_t stage = 0;
  std::vector<std::int64_t> versions;  // ids, by position
  Values settings;
  std::uint32_t rotations = 1;
  std::uint64_t cases = 0;  // asked for
  PairingTotals totals;

  std::uint32_t seats() const { return static_cast<std::uint32_t>(versions.size()); }
  // One past the highest stored case.
  std::uint64_t end_case() const { return totals.end_index / rotations; }
};

// A pairing with fewer rounds than its tournament's last run asked for.
struct Shortfall {
  std::int64_t pairing = 0;
  std::uint64_t rounds = 0;
  std::uint64_t due = 0;  // a lower bound on the rounds that it should have
};

struct StoredBye {
  std::uint32_t stage = 0;
  std::int64_t version = 0;
};

struct StoredRound {
  std::int64_t id = 0;
  StoredTournament tournament;
  StoredPairing pairing;           // without totals
  std::vector<StoredEntry> seats;  // by seat, not position
  Round round;                     // of its files, only the whole log

  std::uint64_t case_index() const { return round.row.index / pairing.rotations; }
  std::string case_name() const { return case_name_in(tournament.case_names, case_index()); }
  std::uint32_t rotation() const { return round.row.index % pairing.rotations; }
};

struct StoredFault {
  std::int64_t round_id = 0;
  std::int64_t version = 0;
  SeatRow seat;
};

// So that every round id fits in 53 bits.
inline constexpr std::int64_t max_pairing_id = json_safe_limit / round_id_stride - 1;

constexpr std::int64_t round_id_of(std::int64_t pairing, std::uint64_t index) {
  return pairing * round_id_stride + static_cast<std::int64_t>(index);
}

inline GameSetup game_setup_of(const StoredTournament& tournament, const StoredPairing& pairing) {
  return {tournament.game, pairing.settings, pairing.seats(), pairing.rotations > 1};
}

}  // namespace tourney::db
