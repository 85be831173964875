// Standings and grade sheets, printed.
#pragma once

#include "db/reader.hpp"
#include "report/slice.hpp"
#include "report/table.hpp"

namespace tourney {

struct StandingsView {
  OutputFormat format = OutputFormat::table;
  SliceWords slice;
  bool crossings = false;  // a row for every two entrants that met, in place of the usual rows
};

// To stdout. CSV and JSON hold the main table alone.
void print_standings(const Reader& reader, const StoredTournament& tournament,
                     const StandingsView& view);
// What ends a run: the standings, and for a person, what a stopping rule found.
void print_results(const Reader& reader, const StoredTournament& tournament, OutputFormat format);

}  // namespace tourney
