#include "roster/class_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "config/entrant_request.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"
#include "roster/csv.hpp"
#include "roster/student_names.hpp"

namespace tourney::roster {
namespace {

constexpr std::uint64_t max_class_list_bytes = 16 * mib;
constexpr std::size_t max_title_rows = 10;

// Each list holds the name_key of headings, the preferred one first.
const Strings name_headings{"fullname", "studentname", "student", "name", "names", "students"};
const Strings first_name_headings{"firstname", "givenname", "forename", "first"};
const Strings last_name_headings{"lastname", "surname", "familyname", "last"};
const Strings id_headings{"identifier",    "id",        "studentid", "idnumber",
                          "studentnumber", "sisuserid", "userid"};
const Strings login_headings{"sisloginid", "username", "login", "loginid", "emailaddress", "email"};

class Headings {
 public:
  explicit Headings(const CsvRow& row) : keys_(transformed(row.fields, name_key)) {}

  bool has(const Strings& headings) const {
    return std::ranges::find_first_of(keys_, headings) != keys_.end();
  }
  // Moodle's worksheet has only "Identifier" when grading is anonymous.
  bool has_names() const {
    return has(name_headings) || has(last_name_headings) || has({"identifier"});
  }
  // The row's fields under these headings that are not empty, in the order of `headings`.
  Strings all(const CsvRow& row, const Strings& headings) const {
    Strings found;
    for (const std::string& heading : headings) {
      const auto column =
          static_cast<std::size_t>(std::ranges::find(keys_, heading) - keys_.begin());
      if (column < std::min(keys_.size(), row.fields.size()) && !row.fields[column].empty())
        found.push_back(row.fields[column]);
    }
    return found;
  }
  std::string first(const CsvRow& row, const Strings& headings) const {
    const Strings found = all(row, headings);
    return found.empty() ? "" : found[0];
  }

 private:
  Strings keys_;
};

std::string with_single_blanks(std::string_view text) {
  const std::string plain = replaced(replaced(text, "\u00A0", " "), "\n", " ");
  Strings words;
  for (std::string_view rest = trimmed(plain); !rest.empty(); rest = trimmed(rest))
    words.emplace_back(take_word(rest));
  return join(words, " ");
}

Student student_in(const CsvRow& row, const Headings& headings, bool is_from_canvas) {
  Student student{headings.first(row, name_headings), headings.first(row, id_headings),
                  headings.all(row, id_headings)};
  const std::string first = headings.first(row, first_name_headings);
  const std::string last = headings.first(row, last_name_headings);
  // Beside "First name" or "Surname", the heading "Name" means the other half.
  const bool is_half = headings.has(first_name_headings) != headings.has(last_name_headings) &&
                       !headings.has({"fullname"}) && !contains(student.name, first + last);
  if (is_half) {
    student.name = first + " " + student.name + " " + last;
  } else if (!last.empty() && !first.empty() && !headings.has({"fullname"})) {
    student.name = is_from_canvas ? last + ", " + first : first + " " + last;
  } else if (student.name.empty()) {
    student.name = first + " " + last;
  }
  student.name = with_single_blanks(student.name);
  for (const std::string& login : headings.all(row, login_headings)) {
    student.aliases.push_back(login);
    student.aliases.push_back(login.substr(0, login.find('@')));
  }
  // A row with no name is a student's only if it has a number or an address, unlike "Total".
  for (const std::string& alias : student.aliases) {
    if (student.name.empty() && alias.find_first_of("0123456789@") != std::string::npos)
      student.name = alias;
  }
  // Moodle writes "Participant 7" in the teacher's language, and only 7 in a download.
  const std::size_t digits = student.id.find_last_not_of("0123456789") + 1;
  if ((headings.has({"status"}) || student.id.starts_with("Participant ")) &&
      !headings.first(row, {"identifier"}).empty() && digits < student.id.size())
    student.id.erase(0, digits);
  // A status is such as "Submitted for grading - 2 hours 5 mins late - Graded".
  student.late = contains(" " + lower_case(headings.first(row, {"status"})) + " ", " late ") ||
                 contains(Strings{"yes", "y", "true", "1", "x", "late"},
                          lower_case(headings.first(row, {"late"})));
  return student;
}

class ClassListReader {
 public:
  explicit ClassListReader(std::string shown_name) : shown_name_(std::move(shown_name)) {}

  ClassList read(std::string_view text) {
    if (text.starts_with("PK\3\4") || text.starts_with("\xD0\xCF\x11\xE0"))
      refuse_at(shown_name_, R"(this is a spreadsheet, not text; save it as "CSV UTF-8")");
    if (text.starts_with(byte_order_mark)) text.remove_prefix(3);
    const std::string_view good = text.substr(0, std::min(valid_utf8_size(text), text.find('\0')));
    if (good.size() < text.size())
      refuse(1 + std::ranges::count(good, '\n'),
             R"(this is not UTF-8 text; save it as "CSV UTF-8")");
    const std::vector<CsvRow> table = rows_from_headings(text);
    if (table.empty()) {
      read_lines(text);
    } else {
      read_table(table, text);
    }
    if (list_.students.empty()) refuse_at(shown_name_, "it lists no student");
    return std::move(list_);
  }

 private:
  [[noreturn]] void refuse(std::size_t line, const std::string& cause) const {
    refuse_at(fmt::format("{}:{}", shown_name_, line), cause);
  }

  // Takes the row and the separator that give the most headings. Returns nothing if there are none.
  static std::vector<CsvRow> rows_from_headings(std::string_view text) {
    std::vector<CsvRow> best;
    for (const char separator : {',', ';', '\t'}) {
      const std::vector<CsvRow> rows = parse_csv(text, separator);
      for (std::size_t at = 0; at < std::min(rows.size(), max_title_rows); ++at) {
        if (!best.empty() && rows[at].fields.size() <= best[0].fields.size()) continue;
        if (!Headings(rows[at]).has_names()) continue;
        best.assign(rows.begin() + static_cast<std::ptrdiff_t>(at), rows.end());
      }
    }
    return best;
  }

  void read_table(const std::vector<CsvRow>& rows, std::string_view text) {
    const Headings headings(rows[0]);
    if (rows[0].fields.size() == 1) return read_lines(text, rows[0].line);
    list_.is_from_canvas = headings.has({"sisloginid"});
    list_.has_moodle_numbers = headings.has({"identifier"});
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
      check_quotes(*row);
      if (row->fields.size() > rows[0].fields.size()) {
        refuse(row->line,
               "this row has more fields than there are headings; put a name that has a "
               "comma in quotes");
      }
      if (row->fields == rows[0].fields) continue;
      Student student = student_in(*row, headings, list_.is_from_canvas);
      // Canvas has a row for the points possible, and one for the teacher's test account.
      const bool is_extra =
          (list_.is_from_canvas && student.id.empty()) || student.name == canvas_test_student;
      if (!is_extra && !student.name.empty()) add(std::move(student), row->line);
    }
  }

  // A comma with a blank after it is part of a name. Any other separator shows a table.
  void read_lines(std::string_view text, std::size_t heading_line = 0) {
    for (const CsvRow& row : parse_csv(text, '\0')) {
      check_quotes(row);
      std::string name = row.fields[0];
      name.erase(name.find_last_not_of(",;\t ") + 1);
      if (row.line <= heading_line || name.empty() || name.starts_with('#')) continue;
      const std::size_t comma = name.find(',');
      const bool is_row = name.find_first_of(";\t") != std::string::npos ||
                          contains(replaced(name, ", ", ""), ',') ||
                          name.find_first_of("0123456789@", comma) != std::string::npos ||
                          (comma != std::string::npos && name.find_first_of("0123456789") < comma);
      if (is_row) {
        refuse(row.line,
               R"(a table needs a row of headings, with "Name", or "First name" and "Last name")");
      }
      add({with_single_blanks(name)}, row.line);
    }
  }

  void check_quotes(const CsvRow& row) const {
    if (row.has_open_quote) refuse(row.line, "a quotation mark is not closed");
  }

  // A student who is in two sections may be listed twice.
  void add(Student student, std::size_t line) {
    if (student.name.size() > config::max_name_bytes)
      refuse(line, "a name is longer than the limit of " + plural(config::max_name_bytes, "byte"));
    if (!student.id.empty()) {
      const auto [known, is_new] = names_by_id_.emplace(student.id, student.name);
      if (known->second != student.name) {
        refuse(line, fmt::format("{} and {} have the same id {}", in_quotes(known->second),
                                 in_quotes(student.name), in_quotes(student.id)));
      }
      if (!is_new) return;
    }
    list_.students.push_back(std::move(student));
    config::check_entrant_count(list_.students.size(), shown_name_);
  }

  std::string shown_name_;
  ClassList list_;
  std::map<std::string, std::string> names_by_id_;
};

}  // namespace

ClassList read_class_list(const fs::path& path, const std::string& shown_name) {
  if (!is_file(path)) refuse_at(shown_name, "no such file");
  return ClassListReader(shown_name).read(read_file(path, max_class_list_bytes));
}

}  // namespace tourney::roster
