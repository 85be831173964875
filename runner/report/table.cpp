#include "report/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <cwchar>
#include <nlohmann/json.hpp>
#include <system_error>

#include "core/json.hpp"
#include "core/text.hpp"

namespace tourney::report {
namespace {

constexpr std::size_t rows_per_chunk = 1000;
// A longer cell shifts the rest of its own row, and does not widen the column.
constexpr std::size_t max_column_width = 60;

bool is_for(const Column& column, OutputFormat format) {
  return column.audience != (is_for_people(format) ? Audience::programs : Audience::people);
}

bool holds_number(const Cell& cell) {
  return std::holds_alternative<std::int64_t>(cell.value) ||
         std::holds_alternative<double>(cell.value);
}

std::string plain_text(const Cell& cell) {
  if (const auto* flag = std::get_if<bool>(&cell.value)) return *flag ? "true" : "false";
  if (const auto* whole = std::get_if<std::int64_t>(&cell.value)) return std::to_string(*whole);
  if (const auto* real = std::get_if<double>(&cell.value)) return fmt::format("{}", *real);
  if (const auto* text = std::get_if<std::string>(&cell.value)) return *text;
  return {};
}

std::string csv_field(const Cell& cell) {
  if (holds_number(cell)) return plain_text(cell);
  std::string text = printable(plain_text(cell));
  // A spreadsheet would run such text as a formula, even inside quotes.
  const std::size_t start = text.find_first_not_of(" \t\n");
  if (start != std::string::npos &&
      (std::string_view("=+-@").find(text[start]) != std::string_view::npos || text[0] == '\t')) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",;\"\n\t") == std::string::npos) return text;
  return fmt::format("\"{}\"", replaced(text, "\"", "\"\""));
}

std::string csv_line(const std::vector<Column>& columns, const Row& row) {
  Strings fields;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (is_for(columns[at], OutputFormat::csv)) fields.push_back(csv_field(row.at(at)));
  }
  return join(fields, ",") + "\n";
}

Row heading_row(const std::vector<Column>& columns, OutputFormat format) {
  Row row;
  for (const Column& column : columns) {
    const bool titled = is_for_people(format) && !column.heading.empty();
    row.emplace_back(titled ? column.heading : column.key);
  }
  return row;
}

// If `widths` is empty, this computes them and starts with the headings.
std::string aligned_lines(const Table& table, std::vector<std::size_t>& widths) {
  const std::size_t columns = table.columns.size();
  std::vector<Strings> lines;
  std::vector<bool> numeric(columns);
  const auto add_line = [&](const Row& row) {
    auto& line = lines.emplace_back();
    for (std::size_t at = 0; at < columns; ++at) {
      line.push_back(text_for_people(row.at(at)));
      if (holds_number(row[at])) numeric[at] = true;
    }
  };
  if (widths.empty()) add_line(heading_row(table.columns, OutputFormat::table));
  for (const Row& row : table.rows) add_line(row);
  for (std::size_t at = widths.size(); at < columns; ++at) {
    std::size_t width = 0;
    for (const auto& line : lines) width = std::max(width, display_width(line[at]));
    widths.push_back(std::min(width, max_column_width));
  }

  std::string out;
  for (const auto& line : lines) {
    std::string text;
    for (std::size_t at = 0; at < columns; ++at) {
      if (!is_for(table.columns[at], OutputFormat::table)) continue;
      const std::string gap(widths[at] - std::min(widths[at], display_width(line[at])), ' ');
      text += numeric[at] ? gap + line[at] : line[at] + gap;
      text += "  ";
    }
    out += text.erase(text.find_last_not_of(' ') + 1) + "\n";
  }
  return out;
}

std::string markdown_lines(const Table& table, bool with_headings) {
  const auto line = [&](const auto& text_of) {
    std::string text = "|";
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
      if (is_for(table.columns[at], OutputFormat::markdown)) text += " " + text_of(at) + " |";
    }
    return text + "\n";
  };
  const auto row_line = [&](const Row& row) {
    return line([&](std::size_t at) {
      const std::string text = text_for_people(row.at(at));
      return holds_number(row[at]) && text.find_first_not_of("+-.,%0123456789") == std::string::npos
                 ? text
                 : markdown_text(text);
    });
  };
  std::string out;
  if (with_headings) {
    out = row_line(heading_row(table.columns, OutputFormat::markdown)) + line([&](std::size_t at) {
            const auto is_numeric = [&](const Row& row) { return holds_number(row.at(at)); };
            return std::string(std::ranges::any_of(table.rows, is_numeric) ? "---:" : "---");
          });
  }
  for (const Row& row : table.rows) out += row_line(row);
  return out;
}

// The rows as text. The first chunk also has the headings, or the opening bracket.
std::string chunk_text(const Table& table, OutputFormat format, bool is_first,
                       std::vector<std::size_t>& widths) {
  if (format == OutputFormat::table) return aligned_lines(table, widths);
  if (format == OutputFormat::markdown) return markdown_lines(table, is_first);
  std::string out;
  if (format == OutputFormat::csv) {
    if (is_first) out = csv_line(table.columns, heading_row(table.columns, format));
    for (const Row& row : table.rows) out += csv_line(table.columns, row);
    return out;
  }
  if (is_first) out = "[";
  for (const Row& row : table.rows) {
    out += std::exchange(is_first, false) ? "\n  " : ",\n  ";
    out += to_json_object(table.columns, row);
  }
  return out;
}

const char* json_array_end(bool has_rows) { return has_rows ? "\n]" : "]"; }

}  // namespace

void write_results(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    // Throw as fmt::print does, so that the caller can distinguish a closed pipe from a full disk.
    throw std::system_error(errno, std::generic_category(), "cannot write the results");
  }
}

std::string markdown_text(std::string_view text) {
  const std::string line = printable_line(text);
  // Some marks start a list only at the start of a line, as in "1. ".
  const std::size_t list_mark = line.find_first_not_of("0123456789 ");
  std::string escaped;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool starts_list =
        at == list_mark && contains("-+=.)", line[at]) && (at == 0 || line[at + 1] == ' ');
    if (contains("\\`*_[]<>|~&$#!", line[at]) || starts_list || line.compare(at, 3, "://") == 0)
      escaped += '\\';
    escaped += line[at];
  }
  return escaped;
}

std::string text_for_people(const Cell& cell) {
  if (cell.shown) return printable_line(*cell.shown);
  if (const auto* real = std::get_if<double>(&cell.value)) {
    return std::abs(*real) >= 1e5 && std::abs(*real) < 1e15 ? fmt::format("{:.0f}", *real)
                                                            : fmt::format("{:.6g}", *real);
  }
  return printable_line(plain_text(cell));
}

std::size_t display_width(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) {
    return text.size();
  }
  // Our output is UTF-8 whatever the user's locale says.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  const std::string terminated(text);
  std::wstring wide(text.size() + 1, L'\0');
  const std::size_t length = std::mbstowcs(wide.data(), terminated.c_str(), wide.size());
  const int width = length > wide.size() ? -1 : wcswidth(wide.data(), length);
  uselocale(before);
  return width < 0 ? text.size() : width;
}

std::string to_json_value(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell.value)) {
    // ASCII only, because some control characters outside ASCII can drive a terminal too.
    return dump_json(nlohmann::json(*text), true);
  }
  if (const auto* real = std::get_if<double>(&cell.value)) return nlohmann::json(*real).dump();
  return std::holds_alternative<std::monostate>(cell.value) ? "null" : plain_text(cell);
}

std::string to_json_members(const std::vector<Column>& columns, const Row& row) {
  std::string members;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (!is_for(columns[at], OutputFormat::json)) continue;
    if (!members.empty()) members += ", ";
    members += to_json_value(columns[at].key) + ": " + to_json_value(row.at(at));
  }
  return members;
}

std::string to_json_object(const std::vector<Column>& columns, const Row& row) {
  return fmt::format("{{{}}}", to_json_members(columns, row));
}

std::string to_json_array(const Table& table) {
  std::vector<std::size_t> widths;
  return chunk_text(table, OutputFormat::json, true, widths) + json_array_end(!table.rows.empty());
}

std::string to_text(const Table& table, OutputFormat format) {
  if (format == OutputFormat::json) return to_json_array(table) + "\n";
  std::vector<std::size_t> widths;
  return chunk_text(table, format, true, widths);
}

void print(const Table& table, OutputFormat format) { write_results(to_text(table, format)); }

TablePrinter::TablePrinter(std::vector<Column> columns, OutputFormat format)
    : pending_{std::move(columns), {}}, format_(format) {}

void TablePrinter::add(Row row) {
  pending_.rows.push_back(std::move(row));
  if (pending_.rows.size() == rows_per_chunk) flush();
}

void TablePrinter::finish() {
  const bool has_rows = started_ || !pending_.rows.empty();
  flush();
  if (format_ == OutputFormat::json) fmt::print("{}\n", json_array_end(has_rows));
}

void TablePrinter::flush() {
  write_results(chunk_text(pending_, format_, !std::exchange(started_, true), widths_));
  pending_.rows.clear();
}

}  // namespace tourney::report
