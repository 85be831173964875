#include "analysis/round_export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/parsing.hpp"
#include "core/source_location.hpp"
#include "core/text.hpp"

namespace tourney::analysis {

RoundExport::RoundExport(const db::Reader& reader, db::StoredTournament tournament, GameSpec game,
                         const std::string& format)
    : reader_(reader),
      tournament_(std::move(tournament)),
      game_(std::move(game)),
      format_(lower_case(format)),
      entries_(reader.entries(tournament_.id)) {
  const Strings formats =
      game_.is_plugin() ? client_.describe_game(game_).export_formats : Strings();
  if (contains(formats, format_)) return;
  throw InputError(fmt::format(
      "{} has no format {}; {}", printable_line(tournament_.game.name), in_quotes(format),
      formats.empty() ? "it has none of its own" : "it can write " + join(formats)));
}

std::uint64_t RoundExport::write_all(const Write& write) {
  for (const db::StoredPairing& pairing : reader_.pairings(tournament_.id, false)) {
    reader_.scan_rounds(pairing, [&](const Records& records) {
      write(text_of(pairing, records));
      return true;
    });
  }
  return rounds_;
}

std::uint64_t RoundExport::write_one(const db::StoredRound& round, const Write& write) {
  const std::uint64_t index = round.round.row.index;
  write(text_of(round.pairing, reader_.read_rounds(round.pairing.id, index, index + 1)));
  return rounds_;
}

std::string RoundExport::text_of(const db::StoredPairing& pairing, const Records& records) {
  referee::ExportLabels labels{format_, tournament_.name,
                               tournament_.created.substr(0, tournament_.created.find(' ')),
                               rounds_ + 1};
  for (const std::int64_t id : pairing.versions) {
    const db::StoredEntry entry = reader_.entry(tournament_.id, id);
    const auto namesakes = std::ranges::count_if(entries_, [&](const db::StoredEntry& other) {
      return other.version.name == entry.version.name;
    });
    labels.names.push_back(namesakes > 1 ? entry.version.full_name() : entry.version.name);
    labels.time_controls.push_back(entry.limits.time_control);
  }
  rounds_ += records.rounds.size();
  GameSetup setup = db::game_setup_of(tournament_, pairing);
  setup.game = game_;
  return client_.export_rounds(setup, records, labels);
}

}  // namespace tourney::analysis
