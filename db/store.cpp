#include "db/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/json.hpp"
#include "db/enrolment.hpp"
#include "db/json_columns.hpp"
#include "db/manage.hpp"
#include "db/reader.hpp"
#include "db/round_table.hpp"
#include "db/tally_table.hpp"
#include "db/writer.hpp"

namespace tourney::db {
namespace {

constexpr Duration heartbeat_period = std::chrono::seconds(1);

StoredTournament to_stored(const Tournament& tournament, const EnrolOptions& options) {
  StoredTournament stored;
  stored.identity = encode_identity(tournament, options.staged, options.tuning);
  stored.hash = hash_of(stored.identity);
  stored.name = tournament.name;
  stored.format = tournament.format;
  stored.seed = tournament.seed;
  stored.batch = tournament.batch_size;
  stored.game = tournament.game;
  stored.payoff = tournament.info.payoff;
  stored.seats = tournament.seats;
  stored.rounds = tournament.rounds;
  stored.stages = tournament.stages;
  stored.anchor = tournament.anchor;
  stored.stop = tournament.stop;
  stored.scoring = tournament.scoring;
  stored.judging = tournament.judging;
  stored.picked_cases = tournament.picked_cases;
  stored.listed_cases = tournament.listed_cases;
  stored.distinct_starts = tournament.distinct_starts;
  stored.case_names = tournament.case_names;
  stored.pin = tournament.pin;
  stored.cores = tournament.cores;
  stored.config_path = tournament.config_path;
  stored.config_text = tournament.config_text;
  stored.state = "running";
  stored.shard = options.shard;
  return stored;
}

StoredEntry to_stored(const Entrant& entrant, const std::string& game, const std::string& guards) {
  const PlayerSpec& player = entrant.player;
  return {.version = {.game = game,
                      .name = entrant.name,
                      .hash = entrant.hash,
                      .recipe = entrant.recipe,
                      .params = player.params,
                      .files_kept = entrant.files_kept,
                      .source_chars = entrant.source_chars,
                      .source_bytes = entrant.source_bytes},
          .failure = entrant.failure,
          .limits = player.limits,
          .is_library = player.is_library(),
          .protocol = player.protocol,
          .isolate = player.isolate,
          .sandbox = player.sandbox,
          .guards = player.sandbox ? guards : "",
          .submission = entrant.submission,
          .pass_mark = entrant.pass_mark};
}

std::vector<StoredFile> read_entrant_files(const Entrant& entrant,
                                           const RosterToSave::HasContent& has_content) {
  std::vector<StoredFile> files;
  for (const EntrantFile& file : entrant.files) {
    files.push_back({file.name, file.hash, "", file.executable});
    if (has_content(file.hash)) continue;
    files.back().bytes = read_file(file.path);
    if (hash_of(files.back().bytes) != file.hash) {
      throw InputError(fmt::format("entrant {}: {} changed while the run was starting: run again",
                                   entrant.name, file.path));
    }
  }
  return files;
}

RosterToSave roster_of(const Tournament& tournament, const std::string& guards) {
  RosterToSave roster{
      {},
      tournament.opponents,
      [&tournament](std::size_t entrant, const RosterToSave::HasContent& has_content) {
        return read_entrant_files(tournament.entrants[entrant], has_content);
      }};
  for (const Entrant& entrant : tournament.entrants) {
    const std::size_t index = roster.entries.size();
    roster.entries.emplace_back(to_stored(entrant, tournament.game.name, guards)).roster_index =
        index;
    if (entrant.is_stored) roster.named_by_version.insert(index);
  }
  return roster;
}

PairingProgress progress_of(Connection& connection, StoredPairing pairing, bool is_new) {
  PairingProgress progress{0, 0, std::vector<std::uint64_t>(pairing.versions.size())};
  if (is_new) return progress;
  load_totals(connection, {&pairing, 1}, TallyKind::outcome);
  progress.rounds = pairing.totals.rounds;
  progress.end_index = pairing.totals.end_index;
  for (std::size_t position = 0; position < progress.points.size(); ++position) {
    progress.points[position] = pairing.totals.positions[position].points;
  }
  return progress;
}

// An earlier run may have seated the same entrants in another order, in a pairing that is not among
// `pairings`. Cuts such a pairing down to its stored rounds, so that it lacks none.
void close_old_pairings(Connection& connection, std::int64_t tournament,
                        const std::vector<Pairing>& pairings) {
  if (connection.value<std::size_t>("SELECT count(*) FROM pairing WHERE tournament = ?",
                                    tournament) == pairings.size()) {
    return;
  }
  std::set<std::int64_t> current;
  for (const Pairing& pairing : pairings) current.insert(pairing.id);
  for (const Shortfall& other : Reader(connection).shortfalls(tournament)) {
    if (current.contains(other.pairing)) continue;
    connection.run("UPDATE pairing SET cases = ? / rotations WHERE id = ?",
                   stored_end(connection, other.pairing, 0, max_rounds), other.pairing);
  }
}

// Each new version adds to a ladder's budget. Other runs may have spent more than that budget, or
// entered a version without playing it, so one that has no pairing always gets its rounds.
std::uint64_t rounds_to_add(Connection& connection, const StoredTournament& known,
                            const Tournament& tournament, std::uint64_t per_newcomer) {
  const auto paired = connection.column<std::int64_t>(
      "SELECT DISTINCT version FROM side JOIN pairing ON id = side.pairing WHERE tournament = ?",
      known.id);
  std::map<std::pair<std::string, std::string>, bool> has_pairing;  // by name and hash
  for (const StoredEntry& entry : Reader(connection).entries(known.id)) {
    if (entry.failure) continue;
    has_pairing[{entry.version.name, entry.version.hash}] = contains(paired, entry.version.id);
  }
  std::uint64_t added = known.added_rounds.value_or(0);
  auto needed = connection
                    .value<std::uint64_t>(
                        "SELECT sum(cases * rotations) FROM pairing WHERE tournament = ?", known.id)
                    .value_or(0);
  bool any_waits = false;
  for (const Entrant& entrant : tournament.entrants) {
    const auto found = has_pairing.find({entrant.name, entrant.hash});
    if (entrant.failure || (found != has_pairing.end() && found->second)) continue;
    if (found == has_pairing.end()) added += per_newcomer;
    needed += per_newcomer;
    any_waits = true;
  }
  return any_waits ? std::max(tournament.rounds + added, needed) - tournament.rounds : added;
}

}  // namespace

bool has_same_identity(const Tournament& one, const Tournament& other) {
  return encode_identity(one, false) == encode_identity(other, false);
}

Store::Store(const std::string& path)
    : writer_(std::make_unique<Writer>(path)), connection_(writer_->connection()) {}
Store::~Store() = default;

Enrolment Store::enrol(const Tournament& tournament, const EnrolOptions& options) {
  StoredTournament stored = to_stored(tournament, options);
  const auto key = tournament.seed ? key_from_seed(*tournament.seed) : options.key;
  Enrolment enrolment = writer_->transact([&] {
    const auto known = Reader(connection_).find_tournament(stored.hash, key);
    if (known && !(options.restart_if_finished && known->state == "finished")) {
      stored.id = known->id;
      stored.key = known->key;
      if (known->stop.rule != StopRule::none) stored.stop.version = known->stop.version;
      stored.added_rounds = known->added_rounds;
      if (options.rounds_per_newcomer != 0) {
        stored.added_rounds =
            rounds_to_add(connection_, *known, tournament, options.rounds_per_newcomer);
      }
    } else {
      stored.key = key ? *key : secret_key();
    }
    return save_tournament(connection_, stored, roster_of(tournament, options.guards));
  });
  enrolment.added_rounds = stored.added_rounds.value_or(0);
  // Only a run's first stage lists all of the pairings.
  must_close_old_pairings_ =
      !options.staged && !tournament.is_ladder() && running_tournament_ != enrolment.tournament;
  running_tournament_ = enrolment.tournament;
  next_heartbeat_ = {};
  return enrolment;
}

std::vector<PairingProgress> Store::add_stage(const Tournament& tournament,
                                              const Enrolment& enrolment,
                                              std::vector<Pairing>& pairings,
                                              const std::vector<std::size_t>& byes,
                                              std::uint32_t stage) {
  const auto settings =
      transformed(tournament.settings, [](auto& one) { return to_json_text(one); });

  std::vector<PairingProgress> progress;
  writer_->transact([&] {
    writer_->save_totals();
    PairingSaver saver(connection_, pairings.size());
    for (Pairing& pairing : pairings) {
      StoredPairing stored{.tournament = enrolment.tournament,
                           .stage = pairing.stage,
                           .rotations = pairing.rotations(),
                           .cases = pairing.cases};
      for (const std::size_t entrant : pairing.entrants) {
        stored.versions.push_back(enrolment.version_ids.at(entrant));
      }
      const bool is_new = saver.save(stored, settings.at(pairing.variant));
      pairing.id = stored.id;
      progress.push_back(progress_of(connection_, std::move(stored), is_new));
    }
    for (const std::size_t entrant : byes) {
      save_bye(connection_, enrolment.tournament, {stage, enrolment.version_ids.at(entrant)});
    }
    if (must_close_old_pairings_) close_old_pairings(connection_, enrolment.tournament, pairings);
  });
  commit();
  must_close_old_pairings_ = false;
  return progress;
}

void Store::add_rounds(std::int64_t pairing, const Records& records) {
  writer_->transact([&] { writer_->add_rounds(pairing, records); });
}

void Store::commit() {
  if (running_tournament_ && Clock::now() >= next_heartbeat_) {
    writer_->transact([&] {
      connection_.run("REPLACE INTO heartbeat VALUES (?, datetime('now', '+5 seconds'))",
                      running_tournament_);
    });
    next_heartbeat_ = Clock::now() + heartbeat_period;
  }
  writer_->commit();
}

bool Store::end_run(std::int64_t tournament, bool played_all, bool out_of_time) {
  running_tournament_.reset();
  bool finished = false;
  writer_->transact([&] {
    writer_->save_totals();
    const Reader reader(connection_);
    finished = played_all && !writer_->has_rolled_back() && reader.shortfalls(tournament).empty();
    save_state(connection_, tournament, finished);
    if (!finished && out_of_time) {
      connection_.run("UPDATE tournament SET state = 'out of time' WHERE id = ?", tournament);
    }
    connection_.run("DELETE FROM heartbeat");
    if (finished) {
      save_finished_shard(connection_, tournament, reader.tournament(tournament).shard_name());
    }
  });
  commit();
  writer_->checkpoint();
  return finished;
}

void Store::remove_if_empty(std::int64_t tournament) {
  writer_->transact([&] {
    writer_->save_totals();
    if (connection_.value("SELECT rounds FROM tournaments WHERE tournament = ?", tournament) == 0) {
      remove_tournament(connection_, Reader(connection_).tournament(tournament));
    }
  });
  commit();
}

void Store::transact(const std::function<void(Connection&)>& edit) {
  writer_->transact([&] { edit(connection_); });
}

std::vector<StoredEntry> Store::entries(std::int64_t tournament) {
  return writer_->transact([&] { return Reader(connection_).entries(tournament); });
}

std::vector<StoredPairing> Store::pairings(std::int64_t tournament) {
  return writer_->transact([&] {
    writer_->save_totals();
    auto found = Reader(connection_).pairings_without_totals(tournament);
    load_totals(connection_, found, TallyKind::outcome);
    return found;
  });
}

PairingProgress Store::progress(std::int64_t pairing) {
  return writer_->transact([&] {
    writer_->save_totals();
    auto stored = Reader(connection_).find_pairing_without_totals(pairing);
    if (!stored) throw Failure(fmt::format("there is no pairing {}", pairing));
    return progress_of(connection_, std::move(*stored), false);
  });
}

std::uint64_t Store::stored_end(std::int64_t pairing, std::uint64_t first, std::uint64_t end) {
  return writer_->transact([&] { return db::stored_end(connection_, pairing, first, end); });
}

Records Store::read_rounds(std::int64_t pairing, std::uint64_t first, std::uint64_t end) {
  return writer_->transact([&] { return select_rounds(connection_, pairing, first, end); });
}

std::uint32_t Store::retries_spent(std::int64_t tournament, std::int64_t version) {
  const auto sql =
      "SELECT sum(retries) FROM retries WHERE tournament = ?"
      " AND (entrant, version) = (SELECT name, number FROM version WHERE id = ?)";
  return writer_->transact([&] { return connection_.value(sql, tournament, version).value_or(0); });
}

}  // namespace tourney::db
