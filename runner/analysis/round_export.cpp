#include "analysis/round_export.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "core/parsing.hpp"
#include "core/source_location.hpp"
#include "core/text.hpp"

namespace tourney::analysis {

RoundExport::RoundExport(const db::Reader& reader, db::StoredTournament tournament, GameSpec game,
                         const std::string& format)
    : source_(reader, std::move(tournament)), game_(std::move(game)), format_(lower_case(format)) {
  const Strings formats =
      game_.is_plugin() ? client_.describe_game(game_).export_formats : Strings();
  if (contains(formats, format_)) return;
  throw InputError(fmt::format(
      "{} has no format {}; {}", printable_line(source_.tournament.game.name), in_quotes(format),
      formats.empty() ? "it has none of its own" : "it can write " + join(formats)));
}

std::uint64_t RoundExport::write_all(const Write& write) {
  for (const db::StoredPairing& pairing : source_.pairings()) {
    source_.reader.scan_rounds(pairing, [&](const Records& records) {
      write(text_of(pairing, records));
      return true;
    });
  }
  return rounds_;
}

std::uint64_t RoundExport::write_one(const db::StoredRound& round, const Write& write) {
  const std::uint64_t index = round.round.row.index;
  write(text_of(round.pairing, source_.reader.read_rounds(round.pairing.id, index, index + 1)));
  return rounds_;
}

std::string RoundExport::text_of(const db::StoredPairing& pairing, const Records& records) {
  const db::StoredTournament& tournament = source_.tournament;
  referee::ExportLabels labels{format_, tournament.name,
                               tournament.created.substr(0, tournament.created.find(' ')),
                               rounds_ + 1};
  for (const std::int64_t id : pairing.versions) {
    labels.names.push_back(source_.roster.name_of(id));
    labels.time_controls.push_back(source_.roster.entry(id).limits.time_control);
  }
  rounds_ += records.rounds.size();
  GameSetup setup = db::game_setup_of(tournament, pairing);
  setup.game = game_;
  return client_.export_rounds(setup, records, labels);
}

}  // namespace tourney::analysis
