#include "referee/export_rounds.hpp"

#include <fmt/format.h>

#include "core/source_location.hpp"
#include "core/tournament.hpp"
#include "referee/walk_replay.hpp"

namespace tourney::referee {
namespace {

void export_round(GameInstance& game, const RoundRow& row, std::span<const SeatRow> seat_rows,
                  const ExportLabels& labels, std::uint64_t number, std::string& text) {
  const GameSetup& setup = game.setup();
  std::array<std::string, max_seats> verdicts;
  std::array<tourney_seat_record, max_seats> seats{};
  std::array<const tourney_seat_record*, max_seats + 1> list{};
  for (unsigned seat = 0; seat < setup.seats; ++seat) {
    const unsigned position = position_of(seat, row.index % setup.rotations(), setup.seats);
    const auto stored = std::ranges::find(seat_rows, seat, &SeatRow::seat);
    const Verdict verdict = stored == seat_rows.end() ? Verdict::ok : stored->verdict;
    const TimeControl control = labels.time_controls.empty()
                                    ? TimeControl{}
                                    : labels.time_controls.at(position).value_or(TimeControl{});
    verdicts[seat] = code_of(verdict);
    seats[seat] = {sizeof(tourney_seat_record),
                   labels.names.at(position).c_str(),
                   verdicts[seat].c_str(),
                   verdict == Verdict::ok ? "" : stored->reason.c_str(),
                   control.bank.count(),
                   control.increment.count(),
                   control.moves};
    list[seat] = &seats[seat];
  }
  game.export_round(
      labels.format,
      {sizeof(tourney_record), labels.event.c_str(), labels.date.c_str(), number, list.data()},
      text);
}

}  // namespace

std::string export_rounds(GameInstance& game, const Records& records, const ExportLabels& labels,
                          Heartbeat& heartbeat) {
  const Strings formats = loader::export_formats_of(game.abi());
  if (!contains(formats, labels.format))
    throw InputError(unknown_word("format", labels.format, formats));
  std::string text;
  std::uint64_t number = labels.first_number;
  for (const RoundRow& row : records.rounds) {
    const std::span<const SeatRow> seats = records.seats_of(row);
    try {
      walk_replay(game, row, records.replay_of(row), seats, heartbeat);
    } catch (const InputError& damage) {
      throw InputError(fmt::format("round {} of its pairing: {}", row.index, damage.what()));
    }
    export_round(game, row, seats, labels, number++, text);
  }
  return text;
}

}  // namespace tourney::referee
