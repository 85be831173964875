#include "roster/venue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"

namespace tourney {
namespace {

ProtocolFit fit_at(const TableInfo& table, const std::string& protocol) {
  for (const ProtocolFit& fit : table.protocols) {
    if (fit.name == protocol) return fit;
  }
  return {protocol, 0, "the game does not offer it"};
}

// The seats that it can take in every variant.
ProtocolFit fit_throughout(const Venue& venue, const std::string& protocol) {
  ProtocolFit common{protocol, all_seats(venue.seats()), "no seat suits all the settings"};
  for (const VenueTable& table : venue.tables) {
    ProtocolFit fit = fit_at(table.info, protocol);
    if (fit.seats == 0) return fit;
    common.seats &= fit.seats;
  }
  return common;
}

bool swaps_throughout(const Venue& venue, const std::string& protocol) {
  const Seats all = all_seats(venue.seats());
  return std::all_of(venue.tables.begin(), venue.tables.end(), [&](const VenueTable& table) {
    return table.swapped &&
           (protocol.empty() || (fit_at(*table.swapped, protocol).seats & all) == all);
  });
}

ProtocolFit choose_protocol(const std::string& wanted, const Venue& venue) {
  const std::vector<std::string> names = names_in(venue.tables.front().info.protocols);
  if (names.empty()) {
    throw InputError(venue.info.name + " has no protocol for programs: only libraries can play it");
  }
  const std::string* name = wanted.empty() ? names.data() : spelt_like(wanted, names);
  if (name == nullptr) throw InputError(unknown_word("protocol", wanted, names));
  const ProtocolFit first = fit_throughout(venue, *name);
  ProtocolFit fit = first;
  for (std::size_t next = 1; wanted.empty() && fit.seats == 0 && next < names.size(); ++next) {
    fit = fit_throughout(venue, names[next]);
  }
  if (fit.seats != 0) return fit;
  throw InputError(
      fmt::format("the protocol {} cannot be used here: {}", first.name, first.refusal));
}

}  // namespace

VenueTable describe_venue_table(const TableSpec& spec, Inspector& inspector) {
  VenueTable table{spec, inspector.describe_table(spec)};
  TableSpec swapped = spec;
  swapped.swapped = true;
  try {
    table.swapped = spec.seats == 1 ? table.info : inspector.describe_table(swapped);
  } catch (const InputError&) {
    table.swapped.reset();
  }
  return table;
}

void seat_entrant(Entrant& entrant, const std::string& wanted, const Venue& venue) {
  const bool speaks_to_referee =
      !venue.game().is_plugin() && venue.tables.front().info.protocols.empty();
  entrant.seats = all_seats(venue.seats());
  if (!entrant.player.is_library() && !speaks_to_referee) {
    const ProtocolFit fit = choose_protocol(wanted, venue);
    entrant.player.protocol = fit.name;
    entrant.seats = fit.seats;
  } else if (!wanted.empty()) {
    throw InputError(entrant.player.is_library() ? "a library speaks no `protocol`"
                                                 : "this referee has no choice of `protocol`");
  }
  entrant.can_swap = swaps_throughout(venue, entrant.player.protocol);
}

std::vector<std::string> protocols_that_swap(const Venue& venue) {
  std::vector<std::string> names = names_in(venue.tables.front().info.protocols);
  std::erase_if(names, [&](const std::string& name) { return !swaps_throughout(venue, name); });
  return names;
}

}  // namespace tourney
