// Runs an SQL query, and prints its result as a table.
#pragma once

#include <string>

#include "db/query.hpp"
#include "report/table.hpp"

namespace tourney::report {

// Prints rows as they come. Throws what run_query does.
void print_query(const std::string& database, const std::string& sql,
                 const db::QueryOptions& options, OutputFormat format);

}  // namespace tourney::report
