// tourney cases: prints a table of cases by versions.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/case_table.hpp"
#include "analysis/matchup.hpp"
#include "cli/command.hpp"
#include "cli/result_options.hpp"
#include "core/errors.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"
#include "report/formatting.hpp"

namespace tourney::cli {
namespace {

using analysis::CaseRow;

constexpr std::uint64_t default_case_rows = 20;
constexpr std::size_t max_case_columns = 6;

class CasesCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.list({"ENTRANT", "The entrants or versions to show (default: all)"}, names_);
    arguments.text({"--sort",
                    "case (the default); worst, for the worst relative score first; or an entrant, "
                    "for its worst cases first",
                    "BY"},
                   sort_);
    arguments.number({"--top", "How many cases to show (20 in a table, all in CSV and JSON)", "N"},
                     1, max_rounds, top_);
    arguments.flag({"--relative", "Show each result as a share of the case's best"}, relative_);
    tournament_.declare(arguments);
    format_.declare(arguments);
  }

  int run(const Invocation& invocation) override {
    const db::Reader reader(invocation.database);
    const analysis::TournamentReader source(reader, tournament_.get(reader));
    const bool for_people = report::is_for_people(format_.get());
    Strings notes;
    if (source.tournament.payoff == Payoff::low_score && !relative_)
      notes.emplace_back("A lower score is better.");
    choose_versions(source, for_people, notes);
    const std::uint64_t wanted =
        top_.value_or(for_people ? default_case_rows : std::numeric_limits<std::int64_t>::max());

    report::TablePrinter printer(
        table_of(source, {.cells = {versions_.size(), std::nullopt}}).columns, format_.get());
    std::uint64_t count = 0;
    const auto print = [&](const CaseRow& row) {
      if (++count <= wanted) printer.add(std::move(table_of(source, row).rows.front()));
      return count <= wanted;
    };
    if (lower_case(sort_) == "case") {
      analysis::scan_cases(source, versions_, print);
    } else {
      for (const CaseRow& row : worst_cases(source, wanted + 1)) print(row);
    }
    printer.finish();
    if (count > wanted && !top_)
      notes.push_back(fmt::format("These are the first {} cases. --top N shows more.", wanted));
    if (format_.get() == report::OutputFormat::table) report::print_notes(notes);
    return exit_done;
  }

 private:
  static std::int64_t version_named(const analysis::TournamentReader& source,
                                    const std::string& name) {
    const db::StoredVersion version = analysis::version_in(source.reader, source.tournament, name);
    if (source.roster.has(version.id)) return version.id;
    throw InputError(fmt::format("{} is not in tournament {}; name another with --tournament",
                                 version.full_name(), source.tournament.id));
  }

  void choose_versions(const analysis::TournamentReader& source, bool for_people, Strings& notes) {
    const auto add = [&](std::int64_t version) {
      if (!contains(versions_, version)) versions_.push_back(version);
    };
    for (const std::string& name : names_) add(version_named(source, name));
    if (names_.empty()) versions_ = analysis::versions_with_cases(source);
    if (names_.empty() && for_people && versions_.size() > max_case_columns) {
      notes.push_back(
          fmt::format("These are the last {} of {} versions. Name the others to see them.",
                      max_case_columns, with_commas(versions_.size())));
      versions_.erase(versions_.begin(), versions_.end() - max_case_columns);
    }
    if (contains(Strings{"case", "worst"}, lower_case(sort_))) return;
    try {
      add(sorted_version_.emplace(version_named(source, sort_)));
    } catch (const InputError& error) {
      throw InputError(fmt::format("--sort takes case, worst or an entrant: {}", error.what()));
    }
  }

  // Keeps only `count` rows in memory, or twice as many for a moment.
  std::vector<CaseRow> worst_cases(const analysis::TournamentReader& source,
                                   std::uint64_t count) const {
    const std::size_t column = std::ranges::find(versions_, sorted_version_) - versions_.begin();
    const auto relative_score = [&](const CaseRow& row) {
      if (!sorted_version_) return row.worst_relative;
      return row.cells[column].value_or(analysis::CaseCell{.relative = HUGE_VAL}).relative;
    };
    std::vector<CaseRow> rows;
    const auto keep_worst = [&] {
      std::ranges::stable_sort(rows, {}, relative_score);
      if (rows.size() > count) rows.resize(count);
    };
    analysis::scan_cases(source, versions_, [&](const CaseRow& row) {
      rows.push_back(row);
      if (rows.size() / 2 > count) keep_worst();
      return true;
    });
    keep_worst();
    return rows;
  }

  // A version's key always has its number, so that no name can clash with another column.
  report::Table table_of(const analysis::TournamentReader& source, const CaseRow& row) const {
    using report::Cell;
    const db::StoredTournament& tournament = source.tournament;
    const auto result_text =
        tournament.payoff == Payoff::ranks ? report::percent_text : report::score_text;
    report::Table table;
    table.next_row();
    table.add({"case_index", "case"},
              row.name.empty() ? Cell(row.index) : Cell(row.index).shown_as(row.name));
    table.add_hidden("case_name", report::text_cell(row.name));
    table.add_hidden("seed", row.seed);
    table.add({"settings", "",
               tournament.settings.size() > 1 ? report::Audience::all : report::Audience::programs},
              report::text_cell(row.settings));
    for (std::size_t i = 0; i < versions_.size(); ++i) {
      Cell cell;
      if (const std::optional<analysis::CaseCell>& played = row.cells[i]) {
        cell = relative_ ? report::number_cell(played->relative, report::percent_text)
                         : report::number_cell(played->result, result_text);
        if (played->has_fault)
          cell.shown = played->result ? cell.shown.value_or("") + " (fault)" : "fault";
      }
      table.add({source.roster.entry(versions_[i]).version.full_name(),
                 source.roster.name_of(versions_[i])},
                cell);
    }
    const auto audience = versions_.size() > 1 ? report::Audience::all : report::Audience::programs;
    table.add({"best", "", audience}, report::number_cell(row.best, result_text));
    table.add({"worst_relative", "worst relative", audience},
              report::number_cell(row.worst_relative, report::percent_text));
    const auto worst = std::ranges::min_element(
        row.cells, {}, [](const auto& cell) { return cell ? cell->relative : HUGE_VAL; });
    table.add({"round_id", "worst round"},
              worst != row.cells.end() && *worst ? Cell((*worst)->round_id) : Cell());
    return table;
  }

  Strings names_;
  std::string sort_ = "case";
  std::optional<std::uint64_t> top_;
  bool relative_ = false;
  TournamentOption tournament_;
  FormatOption format_;
  std::vector<std::int64_t> versions_;
  std::optional<std::int64_t> sorted_version_;
};

const Registration<CasesCommand> cases_command(
    {"cases", "Read", "Show each version's result on each case, or the worst cases"});

}  // namespace
}  // namespace tourney::cli
