#include "db/enrolment.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/errors.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "db/connection.hpp"
#include "db/json_columns.hpp"
#include "db/reader.hpp"

namespace tourney::db {
namespace {

std::int64_t insert_tournament(Connection& connection, const StoredTournament& tournament) {
  return connection.insert(
      "INSERT INTO tournament (hash, identity, name, format, seed, key, batch, game, game_version,"
      " payoff, seats, rounds, plan, config_path, config, state, run_order)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, '', '', '', '', 0)",
      tournament.hash, tournament.identity, tournament.name, tournament.format, tournament.seed,
      to_hex(tournament.key), tournament.batch, tournament.game.name, tournament.game.version,
      tournament.payoff, tournament.seats);
}

void save_files(Connection& connection, std::int64_t version,
                const std::vector<StoredFile>& files) {
  for (const StoredFile& file : files) {
    connection.run("INSERT OR IGNORE INTO content VALUES (?, ?)", file.hash, Blob{file.bytes});
    connection.run("INSERT OR IGNORE INTO version_file VALUES (?, ?, ?, ?)", version, file.name,
                   file.hash, file.executable);
  }
}

// A student who sent nothing has version 0, so that the first real submission is version 1.
std::int64_t insert_version(Connection& connection, const StoredEntry& entry) {
  const StoredVersion& version = entry.version;
  const auto number = entry.submission.missing ? 0
                                               : connection.value(
                                                     "INSERT INTO last_number VALUES (?, ?, 1) ON "
                                                     "CONFLICT DO UPDATE SET number = number + 1"
                                                     " RETURNING number",
                                                     version.game, version.name);
  return connection.insert(
      "INSERT INTO version (game, name, number, hash, recipe, params, files_kept, source_chars,"
      " source_bytes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
      version.game, version.name, number, version.hash, version.recipe,
      to_json_text(version.params), version.files_kept, version.source_chars, version.source_bytes);
}

void save_entry(Connection& connection, std::int64_t tournament, std::int64_t version,
                const StoredEntry& entry) {
  connection.run(
      "INSERT INTO entry VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)"
      " ON CONFLICT DO UPDATE SET (in_roster, place, failure, limits, is_library, protocol,"
      " isolate, sandbox, guards) = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
      tournament, version, entry.in_roster, entry.roster_index, entry.failure,
      encode_limits(entry.limits), entry.is_library, entry.protocol, entry.isolate, entry.sandbox,
      entry.guards);
  connection.run("DELETE FROM entry_detail WHERE tournament = ? AND version = ?", tournament,
                 version);
  const Submission& sent = entry.submission;
  if (sent == Submission{} && !entry.pass_mark) return;
  connection.run("INSERT INTO entry_detail VALUES (?, ?, ?, ?, ?, ?, ?)", tournament, version,
                 sent.student, sent.student_id, sent.late, sent.missing, entry.pass_mark);
}

// A note for the user on how an entrant differs from the `earlier` roster; empty if it does not.
std::string change_note(const StoredEntry& entry, std::uint32_t number, bool is_new,
                        bool named_by_version, const std::vector<StoredEntry>& earlier) {
  const std::string& name = entry.version.name;
  if (is_new && number > 1) return fmt::format("{} changed: it is now version {}", name, number);
  const StoredEntry* last = find_in_roster(earlier, entry.version);
  if (last == nullptr || last->submission.missing || entry.submission.missing) return {};
  if (last->version.number != number) {
    return named_by_version ? "" : fmt::format("{} changed: it is version {} again", name, number);
  }
  if (last->limits == entry.limits) return {};
  return fmt::format("{} has other limits than before; its stored rounds still count", name);
}

// Saves the entries, and adds their versions and notes to `enrolment`.
void save_entries(Connection& connection, const RosterToSave& roster,
                  const std::vector<StoredEntry>& earlier, Enrolment& enrolment) {
  const auto has_content = [&](const std::string& hash) {
    return connection.value("SELECT 1 FROM content WHERE hash = ?", hash).has_value();
  };
  for (std::size_t at = 0; at < roster.entries.size(); ++at) {
    const StoredEntry& entry = roster.entries[at];
    const StoredVersion& version = entry.version;
    const auto known =
        connection.value("SELECT id FROM version WHERE name = ? AND game = ? AND hash = ?",
                         version.name, version.game, version.hash);
    const std::int64_t id = known ? *known : insert_version(connection, entry);
    if (!known && version.files_kept) save_files(connection, id, roster.files_of(at, has_content));
    save_entry(connection, enrolment.tournament, id, entry);

    const std::uint32_t number = Reader(connection).version(id).number;
    enrolment.version_ids.push_back(id);
    enrolment.version_numbers.push_back(number);
    if (!entry.in_roster) continue;
    std::string note =
        change_note(entry, number, !known, roster.named_by_version.contains(at), earlier);
    if (!note.empty()) enrolment.notes.push_back(std::move(note));
  }
}

std::vector<std::int64_t> roster_ids(Connection& connection, std::int64_t tournament) {
  return connection.column<std::int64_t>(
      "SELECT version FROM entry WHERE tournament = ? AND in_roster ORDER BY version", tournament);
}

// For when there is more to play, so that no shard is finished any longer.
void clear_finished_shards(Connection& connection, std::int64_t tournament) {
  connection.run("DELETE FROM finished_shard WHERE tournament = ?", tournament);
}

// Notes for the user, if a new tournament differs from the last one of its name.
Strings same_name_notes(Connection& connection, const StoredTournament& tournament) {
  const auto id = connection.value(
      "SELECT id FROM tournament WHERE name = ? ORDER BY run_order DESC", tournament.name);
  if (!id) return {};
  const StoredTournament other = Reader(connection).tournament(*id);
  if (other.hash == tournament.hash) return {};
  return {fmt::format(
      "this is a new tournament: it differs from tournament {}, also named \"{}\", in its {}", *id,
      tournament.name, join(identity_differences(other.identity, tournament.identity)))};
}

}  // namespace

const StoredEntry* find_in_roster(const std::vector<StoredEntry>& entries,
                                  const StoredVersion& version) {
  const StoredEntry* found = nullptr;
  for (const StoredEntry& entry : entries) {
    if (!entry.in_roster || entry.version.name != version.name) continue;
    if (found == nullptr || entry.version.hash == version.hash) found = &entry;
  }
  return found;
}

Enrolment save_tournament(Connection& connection, const StoredTournament& tournament,
                          const RosterToSave& roster) {
  Enrolment enrolment{tournament.id, tournament.key, tournament.id == 0, tournament.stop.version};
  if (enrolment.is_new) {
    enrolment.notes = same_name_notes(connection, tournament);
    enrolment.tournament = insert_tournament(connection, tournament);
  }
  const std::int64_t id = enrolment.tournament;
  for (std::size_t index = 0; index < tournament.case_names.size(); ++index) {
    connection.run("REPLACE INTO case_name VALUES (?, ?, ?)", id, index,
                   tournament.case_names[index]);
  }
  const auto old_roster = roster_ids(connection, id);
  const auto earlier = Reader(connection).entries(id);
  connection.run("UPDATE entry SET in_roster = 0 WHERE tournament = ?", id);
  save_entries(connection, roster, earlier, enrolment);
  // Having sent nothing is no earlier version.
  connection.run(
      "DELETE FROM entry WHERE tournament = ?1 AND NOT in_roster AND version IN"
      " (SELECT version FROM entry_detail WHERE tournament = ?1 AND missing)",
      id);

  if (old_roster != roster_ids(connection, id) ||
      connection.value<std::uint64_t>("SELECT rounds FROM tournament WHERE id = ?", id) <
          tournament.rounds) {
    clear_finished_shards(connection, id);
  }
  std::optional<std::int64_t> opponent;
  connection.run("DELETE FROM opponent_pool WHERE tournament = ?", id);
  for (const std::size_t entry : roster.opponents) {
    const std::int64_t version = enrolment.version_ids.at(entry);
    if (opponent) connection.run("INSERT OR IGNORE INTO opponent_pool VALUES (?, ?)", id, version);
    opponent = opponent.value_or(version);
  }
  connection.run(
      "UPDATE tournament SET rounds = ?, opponent = ?, plan = ?, config_path = ?, config = ?,"
      " state = ?, shard = nullif(?, ''), last_run = CURRENT_TIMESTAMP,"
      " run_order = (SELECT max(run_order) + 1 FROM tournament) WHERE id = ?",
      tournament.rounds, opponent, encode_plan(tournament), tournament.config_path,
      tournament.config_text, tournament.state, tournament.shard, id);
  return enrolment;
}

// Reuses the ids of removed pairings only if higher ids would run out, because rounds are written
// fastest at the end of their table.
PairingSaver::PairingSaver(Connection& connection, std::size_t max_count)
    : connection_(connection),
      highest_old_id_(connection.value("SELECT max(id) FROM pairing").value_or(0)),
      last_taken_(std::cmp_less_equal(max_count, max_pairing_id - highest_old_id_) ? highest_old_id_
                                                                                   : 0) {}

std::int64_t PairingSaver::take_id() {
  do {
    ++last_taken_;
  } while (last_taken_ <= highest_old_id_ &&
           connection_.value("SELECT 1 FROM pairing WHERE id = ?", last_taken_));
  if (last_taken_ > max_pairing_id) {
    throw InputError(fmt::format(
        "{} can hold no more than {} pairings: remove a tournament, or name another file with --db",
        connection_.path(), with_commas(max_pairing_id)));
  }
  return last_taken_;
}

bool PairingSaver::save(StoredPairing& pairing, const std::string& settings_json) {
  const auto versions = transformed(pairing.versions, [](auto id) { return std::to_string(id); });
  const std::string lineup = "[" + join(versions, ",") + "]";

  const auto known = connection_.value(
      "SELECT id FROM pairing WHERE (tournament, stage, lineup, settings, rotations)"
      " = (?, ?, ?, ?, ?)",
      pairing.tournament, pairing.stage, lineup, settings_json, pairing.rotations);
  pairing.id = known ? *known : take_id();
  if (known) {
    connection_.run("UPDATE pairing SET cases = ?1 WHERE id = ?2 AND cases < ?1", pairing.cases,
                    pairing.id);
    return false;
  }
  connection_.run("INSERT INTO pairing VALUES (?, ?, ?, ?, ?, ?, ?, ?)", pairing.id,
                  pairing.tournament, pairing.stage, lineup, settings_json, pairing.rotations,
                  versions.size(), pairing.cases);
  for (std::size_t position = 0; position < versions.size(); ++position) {
    connection_.run("INSERT INTO side VALUES (?, ?, ?)", pairing.id, position,
                    pairing.versions[position]);
  }
  return true;
}

void save_bye(Connection& connection, std::int64_t tournament, const StoredBye& bye) {
  connection.run("INSERT OR IGNORE INTO bye VALUES (?, ?, ?)", tournament, bye.stage, bye.version);
}

void save_finished_shard(Connection& connection, std::int64_t tournament,
                         const std::string& shard) {
  connection.run("INSERT OR IGNORE INTO finished_shard VALUES (?, ?)", tournament, shard);
}

void save_state(Connection& connection, std::int64_t tournament, bool finished) {
  connection.run("UPDATE tournament SET state = ? WHERE id = ?",
                 finished ? "complete" : "interrupted", tournament);
}

}  // namespace tourney::db
