// The plots and diagrams of the overview, as JSON. Each is null if the tournament has nothing to
// show in it. Each has a size limit, and leaves out the lowest ranked entrants to keep it.
#pragma once

#include "analysis/histogram.hpp"
#include "db/tuning_tables.hpp"
#include "report/table.hpp"
#include "web/json.hpp"

namespace tourney::web {

struct PlottedEstimate {
  const char* title;
  const char* unit;
  std::optional<analysis::Estimate> analysis::Standing::*estimate;
};

// The estimate that best separates the entrants. A share of the points says little when their
// opponents differ, so a rating is preferred.
PlottedEstimate estimate_to_plot(const analysis::Standings& standings);

// Keeps the columns that are meant for people, or hold round ids, and are not empty.
Json table_json(const report::Table& table, std::size_t max_rows);
Json intervals_plot(const analysis::Standings& standings);
Json versions_plot(const analysis::Standings& standings);
Json cross_table(const analysis::Standings& standings);
Json histogram_plot(const std::optional<analysis::Histogram>& histogram, const char* title,
                    const char* unit, const std::string& note);
Json tuning_section(const db::StoredTuning& tuning);
Json stage_diagram(const analysis::Roster& roster, const analysis::Stages& stages);

}  // namespace tourney::web
