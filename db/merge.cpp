#include "db/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "db/database_files.hpp"
#include "db/enrolment.hpp"
#include "db/merge_rounds.hpp"
#include "db/reader.hpp"
#include "db/shard_set.hpp"
#include "db/tally_table.hpp"
#include "db/tuning_tables.hpp"
#include "db/writer.hpp"

namespace tourney::db {
namespace {

// An open file takes three descriptors. The rounds of files that are open together are written in
// order, which is faster.
constexpr std::size_t files_open_at_once = 12;
constexpr std::size_t max_pairings_named = 10;

ShardFile describe_file(const Reader& reader, StoredTournament tournament) {
  const std::int64_t id = tournament.id;
  Strings finished = reader.finished_shards(id);
  if (tournament.marked_finished && !reader.shortfalls(id).empty()) {
    std::erase(finished, tournament.shard_name());
  }
  return {reader.connection().path(), std::move(tournament), reader.entries(id),
          std::move(finished)};
}

// Whether every pairing has all the rounds that one run could play. False does not prove that
// rounds are missing: a stopping rule or a failed test ends a pairing early.
bool has_every_round(const Reader& reader, const StoredTournament& tournament) {
  if (tournament.staged) return false;  // there may be a stage to come
  std::vector<StoredPairing> pairings = reader.pairings_without_totals(tournament.id);
  load_totals(reader.connection(), pairings, TallyKind::outcome);
  return !pairings.empty() && std::ranges::all_of(pairings, [&](const StoredPairing& pairing) {
    const PairingTotals& totals = pairing.totals;
    return totals.rounds == totals.end_index && totals.rounds >= tournament.rounds;
  });
}

std::vector<ShardFile> checked_files(const std::string& target, const Strings& paths) {
  std::vector<ShardFile> files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!fs::exists(path, error)) throw InputError("there is no file " + path);
    if (fs::equivalent(path, target, error)) continue;  // `*.db` also names the target
    const Reader reader(path);
    files.push_back(describe_file(reader, reader.tournament("")));
    if (find_tuning(reader.connection(), files.back().tournament.id))
      throw InputError(path + ": its latest tournament is a tuning, and a tuning cannot be merged");
    require_same_tournament(files.front(), files.back());
    require_same_entrants(files.front(), files.back());
  }
  if (files.empty()) throw InputError("there is nothing to merge into " + target + " but itself");
  return files;
}

class Merger {
 public:
  Merger(Writer& writer, std::vector<ShardFile> files)
      : writer_(writer), target_(writer.connection()), reader_(target_), files_(std::move(files)) {
    for (const ShardFile& file : files_) rounds_ = std::max(rounds_, file.tournament.rounds);
    summary_.name = files_.front().tournament.name;
  }

  // Returns false if there is nothing to commit, as the target already has all that the files hold.
  bool merge() {
    const std::optional<ShardFile> before = checked_target();
    for (std::size_t first = 0; first < files_.size(); first += files_open_at_once) {
      merge_group(
          std::span(files_).subspan(first, std::min(files_open_at_once, files_.size() - first)));
    }
    const std::int64_t id = summary_.tournament;
    for (const std::string& shard : finished_in_files()) save_finished_shard(target_, id, shard);
    const auto finished = reader_.finished_shards(id);
    summary_.missing = missing_from_target(finished);
    save_state(target_, id, summary_.missing.empty());
    if (!before) return true;
    if (summary_.rounds_added > 0 || has_new_pairings_) return true;
    if (before->tournament.state == "finished") return false;
    if (summary_.missing.empty()) return true;
    return !std::includes(before->finished_shards.begin(), before->finished_shards.end(),
                          finished.begin(), finished.end());
  }

  const MergeSummary& summary() const { return summary_; }

 private:
  // A shard that was run for fewer rounds than another does not count as finished.
  Strings finished_in_files() const {
    Strings finished;
    for (const ShardFile& file : files_) {
      if (file.tournament.rounds < rounds_) continue;
      finished.insert(finished.end(), file.finished_shards.begin(), file.finished_shards.end());
    }
    return finished;
  }

  std::string entrants_of(const StoredPairing& pairing) {
    const auto names =
        transformed(pairing.versions, [&](auto id) { return reader_.version(id).name; });
    return join(names, " against ");
  }

  // If all rounds are there, nothing is missing. Otherwise the `finished` shards are needed to tell
  // a missing shard from a pairing that a stopping rule ended.
  Strings missing_from_target(const Strings& finished) {
    writer_.save_totals();
    if (has_every_round(reader_, reader_.tournament(summary_.tournament))) return {};
    Strings missing = describe_missing_shards(finished, files_);
    if (!missing.empty()) return missing;
    for (const Shortfall& shortfall : reader_.shortfalls(summary_.tournament)) {
      if (missing.size() == max_pairings_named) {
        missing.emplace_back("more pairings lack rounds: the view `shortfalls` lists them");
        break;
      }
      const StoredPairing pairing =
          reader_.find_pairing_without_totals(shortfall.pairing).value_or(StoredPairing{});
      missing.push_back(fmt::format("{} has only {} of {}", entrants_of(pairing),
                                    with_commas(shortfall.rounds), plural(shortfall.due, "round")));
    }
    return missing;
  }

  // Returns the files' tournament as the target has it, if it does. A whole set of shards may bring
  // a new tournament or new versions, as a run may. A part of a set must match the target.
  std::optional<ShardFile> checked_target() {
    const ShardFile& first = files_.front();
    const bool is_whole = describe_missing_shards(finished_in_files(), files_).empty();
    auto known = reader_.find_tournament(first.tournament.hash, first.tournament.key);
    if (!known) {
      auto all = reader_.tournaments();
      if (!is_whole && !all.empty() && all.back().state != "finished") {
        require_same_tournament(describe_file(reader_, std::move(all.back())), first);
      }
      return std::nullopt;
    }
    ShardFile target = describe_file(reader_, std::move(*known));
    if (!is_whole) require_same_entrants(target, first);
    summary_.tournament = target.tournament.id;
    rounds_ = std::max(rounds_, target.tournament.rounds);
    return target;
  }

  // Maps the file's version ids to the target's.
  std::map<std::int64_t, std::int64_t> enrol(const ShardFile& file) {
    RosterToSave roster{file.entries, {}, [&](std::size_t entry, const RosterToSave::HasContent&) {
                          return Reader(file.path).files(file.entries[entry].version.id);
                        }};
    for (std::size_t at = 0; at < file.entries.size(); ++at) {
      if (file.tournament.is_opponent(file.entries[at].version.id)) roster.opponents.push_back(at);
    }
    StoredTournament tournament = file.tournament;
    tournament.id = summary_.tournament;
    tournament.rounds = rounds_;
    tournament.shard.clear();
    const Enrolment enrolment = save_tournament(target_, tournament, roster);
    summary_.tournament = enrolment.tournament;
    if (&file == &files_.front()) summary_.notes = enrolment.notes;

    std::map<std::int64_t, std::int64_t> ids;
    for (std::size_t at = 0; at < file.entries.size(); ++at) {
      ids[file.entries[at].version.id] = enrolment.version_ids[at];
    }
    return ids;
  }

  // Every shard makes all pairings in the order of a single run, so a new file gets the same ids.
  void merge_group(std::span<const ShardFile> group) {
    std::vector<Reader> readers;
    std::map<std::int64_t, std::vector<RoundSource>> sources;  // by pairing of the target
    for (const ShardFile& file : group) {
      const Reader& reader = readers.emplace_back(file.path);
      Connection& source = reader.connection();
      const auto ids = enrol(file);
      const auto in_target = [&](std::int64_t version) {
        source.expect(ids.contains(version), "a pairing names a version that is not entered");
        return ids.at(version);
      };
      std::vector<StoredPairing> pairings = reader.pairings_without_totals(file.tournament.id);
      PairingSaver saver(target_, pairings.size());
      for (StoredPairing& pairing : pairings) {
        const RoundSource original{&source, pairing.id};
        pairing.tournament = summary_.tournament;
        for (std::int64_t& version : pairing.versions) version = in_target(version);
        has_new_pairings_ |= saver.save(pairing, to_json_text(pairing.settings));
        sources.try_emplace(pairing.id, 1, RoundSource{&target_, pairing.id})
            .first->second.push_back(original);
      }
      for (const StoredBye& bye : reader.byes(file.tournament.id)) {
        save_bye(target_, summary_.tournament, {bye.stage, in_target(bye.version)});
      }
    }
    for (const auto& [id, pairing_sources] : sources) {
      const auto pairing = reader_.find_pairing_without_totals(id);
      if (!pairing) continue;
      const MergedRounds merged = merge_rounds(writer_, pairing_sources, pairing->rotations);
      if (merged.conflict) throw_conflict(*pairing, pairing_sources, *merged.conflict);
      summary_.rounds_added += merged.added;
      summary_.rounds_known += merged.known;
    }
  }

  [[noreturn]] void throw_conflict(const StoredPairing& pairing,
                                   const std::vector<RoundSource>& sources,
                                   const RoundConflict& conflict) {
    const RoundSource& one = sources[conflict.first_source];
    const RoundSource& other = sources[conflict.second_source];
    const bool may_be_uncommitted =
        conflict.first_source == 0 && files_.size() > files_open_at_once;
    throw InputError(fmt::format(
        "two different results for round {} ({}, case {}): {} and {}{} disagree on its {}",
        round_id_of(other.pairing, conflict.index), entrants_of(pairing),
        conflict.index / pairing.rotations, other.connection->path(), one.connection->path(),
        may_be_uncommitted ? " or an earlier file" : "", conflict.difference));
  }

  Writer& writer_;
  Connection& target_;
  Reader reader_;  // of the target
  std::vector<ShardFile> files_;
  std::uint64_t rounds_ = 0;  // the most that any file was asked to play
  bool has_new_pairings_ = false;
  MergeSummary summary_;
};

}  // namespace

MergeSummary merge_files(const std::string& target, const Strings& files) {
  std::vector<ShardFile> checked = checked_files(target, files);
  std::error_code error;
  const bool existed = fs::exists(target, error);
  std::optional<Writer> writer(std::in_place, target);
  const auto created = existed ? std::nullopt : file_status(target);
  MergeSummary summary;
  try {
    Merger merger(*writer, std::move(checked));
    if (!writer->transact([&] { return merger.merge(); })) return merger.summary();
    writer->commit();
    summary = merger.summary();
  } catch (...) {
    writer.reset();
    if (is_same_file(target, created)) fs::remove(target, error);
    throw;
  }
  writer->checkpoint();
  return summary;
}

}  // namespace tourney::db
