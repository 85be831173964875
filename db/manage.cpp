#include "db/manage.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "db/reader.hpp"
#include "db/round_table.hpp"
#include "db/schema.hpp"
#include "db/tally_table.hpp"
#include "db/tuning_tables.hpp"
#include "db/writer.hpp"

namespace tourney::db {
namespace {

constexpr std::size_t max_label_bytes = 200;

std::string describe_tournament(const StoredTournament& tournament) {
  return fmt::format("tournament {} ({})", tournament.id, tournament.name);
}

void check_label(const std::string& label) {
  if (label.size() > max_label_bytes) {
    throw InputError(fmt::format("a label may have at most {} bytes", max_label_bytes));
  }
  if (!label.empty() && label.find_first_not_of("0123456789") == std::string::npos) {
    throw InputError("the label " + label + " would be taken for a number");
  }
  if (contains(label, '@')) throw InputError("a label cannot hold an @");
}

// A removal must say exactly what it means, so these two do not default to the latest of a name.
StoredTournament unambiguous_tournament(const Reader& reader, const std::string& which) {
  if (which.empty()) throw InputError("name the tournament to remove");
  StoredTournament found = reader.tournament(which);
  if (which == std::to_string(found.id) || which == found.label) return found;
  Strings ids;
  for (const StoredTournament& other : reader.tournaments()) {
    if (other.name == which) ids.push_back(std::to_string(other.id));
  }
  if (ids.size() == 1) return found;
  throw InputError(
      fmt::format("tournaments {} are all named \"{}\": give an id", join(ids), which));
}

StoredVersion unambiguous_version(const Reader& reader, const std::string& which,
                                  const std::string& game) {
  StoredVersion found = reader.version(which, game);
  if (which == found.name) {
    throw InputError(fmt::format("say which version of {}, such as {}", which, found.full_name()));
  }
  for (const StoredVersion& other : reader.versions()) {
    if (game.empty() && other.full_name() == which && other.game != found.game) {
      throw InputError(fmt::format("{} and {} each have a {}: choose with --game", found.game,
                                   other.game, which));
    }
  }
  return found;
}

template <class Predicate>
std::uint64_t remove_pairings(Connection& connection, std::int64_t tournament,
                              const Predicate& should_remove) {
  std::vector<StoredPairing> pairings = Reader(connection).pairings_without_totals(tournament);
  std::erase_if(pairings, [&](const StoredPairing& pairing) { return !should_remove(pairing); });
  load_totals(connection, pairings, TallyKind::outcome);
  std::uint64_t rounds = 0;
  for (const StoredPairing& pairing : pairings) {
    rounds += pairing.totals.rounds;
    remove_rounds(connection, pairing.id);
    remove_tally(connection, pairing.id);
    connection.run("DELETE FROM side WHERE pairing = ?", pairing.id);
    connection.run("DELETE FROM pairing WHERE id = ?", pairing.id);
  }
  connection.run("DELETE FROM file_content WHERE hash NOT IN (SELECT hash FROM round_file)");
  return rounds;
}

// A writer that has the lock has already marked the runs that were killed.
void require_not_running(Connection& connection, const StoredTournament& tournament) {
  if (!connection.value("SELECT 1 FROM tournament WHERE id = ? AND state = 'running'",
                        tournament.id)) {
    return;
  }
  throw InputError(describe_tournament(tournament) +
                   " is being played, so nothing of it can be removed now. Wait until it has no "
                   "rounds left, or stop the run");
}

Removal remove_version(Connection& connection, const StoredVersion& version) {
  Removal removal{version.full_name()};
  for (const StoredTournament& tournament : Reader(connection).tournaments()) {
    if (!connection.value("SELECT 1 FROM entry WHERE tournament = ? AND version = ?", tournament.id,
                          version.id)) {
      continue;
    }
    require_not_running(connection, tournament);
    if (tournament.staged &&
        connection.value("SELECT 1 FROM pairing WHERE tournament = ? AND stage > 0",
                         tournament.id)) {
      throw InputError(fmt::format(
          "{} played in {}, whose later stages depend on its results: remove that tournament first",
          version.full_name(), describe_tournament(tournament)));
    }
    removal.rounds += remove_pairings(connection, tournament.id, [&](const StoredPairing& pairing) {
      return contains(pairing.versions, version.id);
    });
  }
  for (const char* table : {"entry", "entry_detail", "bye", "version_file", "opponent_pool"}) {
    connection.run(fmt::format("DELETE FROM {} WHERE version = ?", table), version.id);
  }
  connection.run(
      "UPDATE tournament SET opponent = (SELECT min(version) FROM opponent_pool"
      " WHERE opponent_pool.tournament = tournament.id) WHERE opponent = ?",
      version.id);
  connection.run(
      "DELETE FROM opponent_pool WHERE (tournament, version) IN (SELECT id, opponent FROM "
      "tournament)");
  connection.run("DELETE FROM version WHERE id = ?", version.id);
  connection.run("DELETE FROM content WHERE hash NOT IN (SELECT hash FROM version_file)");
  return removal;
}

const std::string& checked_to_exist(const std::string& database) {
  require_database_file(database);
  return database;
}

}  // namespace

std::string listing_query(Selection::Kind kind) {
  if (kind == Selection::Kind::tournament) {
    return "SELECT tournament, name, label, game, format, entrants, rounds, state, last_run"
           " FROM tournaments ORDER BY latest, last_run, tournament";
  }
  return "SELECT game, entrant, version, label, nullif(params, '{}') AS params, tournaments,"
         " iif(files_kept, stored_bytes, NULL) AS stored_bytes, created FROM versions"
         " ORDER BY game, entrant, version";
}

std::string set_label(const std::string& database, const Selection& selection,
                      const std::string& label) {
  check_label(label);
  Writer writer(checked_to_exist(database), Writer::Role::editor);
  Connection& connection = writer.connection();
  const std::string& which = selection.names.at(0);
  std::string labelled = writer.transact([&] {
    if (selection.kind == Selection::Kind::tournament) {
      const StoredTournament tournament = Reader(connection).tournament(which);
      connection.run(
          "UPDATE tournament SET label = iif(id = ?1, nullif(?2, ''), NULL)"
          " WHERE id = ?1 OR label = ?2",
          tournament.id, label);
      return describe_tournament(tournament);
    }
    const StoredVersion version = Reader(connection).version(which, selection.game);
    connection.run(
        "UPDATE version SET label = iif(id = ?1, nullif(?2, ''), NULL)"
        " WHERE id = ?1 OR (label, name, game) = (?2, ?3, ?4)",
        version.id, label, version.name, version.game);
    return version.full_name();
  });
  writer.commit();
  writer.checkpoint();
  return labelled;
}

Removal remove_tournament(Connection& connection, const StoredTournament& tournament) {
  const std::uint64_t rounds =
      remove_pairings(connection, tournament.id, [](const StoredPairing&) { return true; });
  for (const char* table : {"entry", "entry_detail", "bye", "finished_shard", "heartbeat",
                            "case_name", "opponent_pool"}) {
    connection.run(fmt::format("DELETE FROM {} WHERE tournament = ?", table), tournament.id);
  }
  remove_tuning(connection, tournament.id);
  connection.run("DELETE FROM tournament WHERE id = ?", tournament.id);
  return {describe_tournament(tournament), rounds};
}

std::vector<Removal> remove_stored(const std::string& database, const Selection& selection,
                                   bool dry_run) {
  Writer writer(checked_to_exist(database), Writer::Role::editor);
  Connection& connection = writer.connection();
  const Reader reader(connection);
  std::vector<Removal> removals;
  writer.transact([&] {
    for (const std::string& which : selection.names) {
      if (selection.kind == Selection::Kind::version) {
        removals.push_back(
            remove_version(connection, unambiguous_version(reader, which, selection.game)));
        continue;
      }
      const StoredTournament tournament = unambiguous_tournament(reader, which);
      require_not_running(connection, tournament);
      removals.push_back(remove_tournament(connection, tournament));
    }
  });
  if (dry_run) return removals;
  writer.commit();
  writer.checkpoint();
  return removals;
}

void compact_database(const std::string& database) { Writer(checked_to_exist(database)).compact(); }

}  // namespace tourney::db
