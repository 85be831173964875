#include "report/query_result.hpp"

#include <memory>
#include <set>

namespace tourney::report {
namespace {

// A join may give one name twice, and a JSON object would then lose a value.
std::vector<Column> distinct_columns(const Strings& names) {
  std::vector<Column> columns;
  std::set<std::string> taken;
  for (const std::string& name : names) {
    std::string key = name;
    for (int repeat = 2; !taken.insert(key).second; ++repeat) {
      key = name + ":" + std::to_string(repeat);
    }
    columns.emplace_back(key);
  }
  return columns;
}

}  // namespace

void print_query(const std::string& database, const std::string& sql,
                 const db::QueryOptions& options, OutputFormat format) {
  std::unique_ptr<TablePrinter> printer;
  const auto begin = [&](const Strings& names) {
    printer = std::make_unique<TablePrinter>(distinct_columns(names), format);
  };
  const auto add = [&](const std::vector<db::SqlValue>& values) {
    Row row;
    row.reserve(values.size());
    for (const db::SqlValue& value : values) {
      std::visit([&](const auto& held) { row.emplace_back(held); }, value);
    }
    printer->add(std::move(row));
  };
  db::run_query(database, sql, options, {begin, add});
  printer->finish();
}

}  // namespace tourney::report
