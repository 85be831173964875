// The "cases" response: each version's result on each of a tournament's first cases.
#include <algorithm>
#include <cmath>

#include "analysis/case_table.hpp"
#include "web/responses.hpp"

namespace tourney::web {

Json cases_response(const TournamentReader& source) {
  constexpr std::size_t max_case_versions = 8;
  constexpr std::uint64_t max_case_rows = 1000;
  constexpr std::uint64_t max_case_rounds_read = 200'000;
  std::vector<std::int64_t> versions = analysis::versions_with_cases(source);
  const std::size_t left_out = versions.size() - std::min(versions.size(), max_case_versions);
  versions.erase(versions.begin(), versions.begin() + static_cast<std::ptrdiff_t>(left_out));
  std::uint64_t rounds_per_case = 1;
  std::uint64_t cases = 0;
  const auto has_version = [&](const std::vector<std::int64_t>& lineup) {
    return std::ranges::find_first_of(lineup, versions) != lineup.end();
  };
  source.reader.scan_pairings(source.tournament.id, {has_version, false},
                              [&](const db::StoredPairing& pairing) {
                                rounds_per_case += pairing.rotations;
                                cases = std::max(cases, pairing.end_case());
                              });
  const std::uint64_t max_cases = std::min((max_case_rows - 1) / source.tournament.settings.size(),
                                           max_case_rounds_read / rounds_per_case) +
                                  1;

  Json rows = Json::array();
  bool is_whole = left_out == 0 && cases <= max_cases;
  const auto add_row = [&](const analysis::CaseRow& row) {
    // `max_cases` is not enough for a ladder, in which each table has its own cases.
    if (rows.size() == max_case_rows) {
      is_whole = false;
      return false;
    }
    const Json cells = transformed(row.cells, [](const std::optional<analysis::CaseCell>& cell) {
      if (!cell) return Json();
      return Json::array({cell->result ? Json(*cell->result) : Json(),
                          std::round(cell->relative * 1e6) / 1e6, cell->has_fault, cell->round_id});
    });
    const std::string label = row.name.empty() ? std::to_string(row.index) : row.name;
    rows.push_back(
        {{"label",
          row.settings.empty() ? label : label + " (" + keep_start(row.settings, 100) + ")"},
         {"cells", cells}});
    return true;
  };
  analysis::scan_cases(source, versions, add_row, max_cases);
  const Payoff payoff = source.tournament.payoff;
  return {{"versions",
           transformed(versions, [&](std::int64_t id) { return source.roster.name_of(id); })},
          {"unit", payoff == Payoff::ranks ? "share" : "number"},
          {"lower_is_better", payoff == Payoff::low_score},
          {"rows", std::move(rows)},
          {"is_whole", is_whole}};
}

}  // namespace tourney::web
