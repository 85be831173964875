#include "roster/java.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "roster/languages.hpp"

namespace tourney {
namespace fs = std::filesystem;

namespace {

constexpr const char* class_folder = "tourney-classes";

// Java text without its comments, literals, and all that is within braces.
std::string outermost_words(std::string_view text) {
  std::string words;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    char kept = ' ';
    if (rest.starts_with("//")) {
      at = std::min(text.find('\n', at), text.size());
    } else if (rest.starts_with("/*")) {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else if (rest[0] == '"' || rest[0] == '\'') {
      for (++at; at < text.size() && text[at] != rest[0]; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (rest[0] == '{' || rest[0] == '}') {
      depth += rest[0] == '{' ? 1 : -1;
    } else if (depth == 0 && std::string_view(";<(/").find(rest[0]) == std::string_view::npos) {
      kept = rest[0];
    }
    words += kept;
  }
  return words;
}

std::string public_class_in(const std::string& path) {
  std::istringstream words(outermost_words(source_text(path)));
  bool is_public = false;
  for (std::string word; words >> word;) {
    is_public = is_public || word == "public";
    const bool declares =
        word == "class" || word == "interface" || word == "enum" || word == "record";
    if (is_public && declares && words >> word) return word;
  }
  return "";
}

// Its constant pool then holds the method's name and type.
bool has_main_method(const std::string& class_file) {
  using std::string_view_literals::operator""sv;
  const std::string bytes = read_file(class_file);
  return bytes.find("\1\0\4main"sv) != std::string::npos &&
         bytes.find("([Ljava/lang/String;)V") != std::string::npos;
}

std::string main_class_in(const fs::path& classes, const std::string& entry) {
  std::vector<std::pair<int, std::string>> candidates;
  std::error_code ignored;
  for (const fs::path& file : fs::recursive_directory_iterator(classes, ignored)) {
    if (file.extension() != ".class" || !is_file(file) || !has_main_method(file)) continue;
    std::string name = file.lexically_relative(classes).replace_extension();
    std::replace(name.begin(), name.end(), '/', '.');
    const int rank = file.stem() == "Main" ? 0 : file.stem() == fs::path(entry).stem() ? 1 : 2;
    candidates.emplace_back(rank, name);
  }
  if (candidates.empty()) throw InputError("no class has a `public static void main(String[])`");
  return std::min_element(candidates.begin(), candidates.end())->second;
}

}  // namespace

void name_java_sources(std::vector<std::string>& sources, FileSet& files) {
  for (std::string& source : sources) {
    const std::string name = public_class_in(files.paths().at(source));
    const std::string wanted = fs::path(source).replace_filename(name + ".java");
    if (name.empty() || name.size() > 200 || files.paths().contains(wanted)) continue;
    files.rename(source, wanted);
    source = wanted;
  }
}

std::vector<std::string> java_compile_command(const std::vector<std::string>& sources) {
  std::vector<std::string> command = {"javac",
                                      "-J-XX:+UseSerialGC",
                                      "-J-XX:TieredStopAtLevel=1",
                                      "-encoding",
                                      "UTF-8",
                                      "-proc:none",
                                      "-d",
                                      class_folder};
  for (const std::string& source : sources) command.push_back("./" + source);
  return command;
}

std::vector<std::string> java_start_command(const std::string& built, const std::string& entry,
                                            const Limits& limits) {
  // The heap is sized from the limit, not the machine: else garbage alone would pass the limit.
  const std::uint64_t memory = std::max(limits.memory_allowance(), 64 * mib);
  return {"java",
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          fmt::format("-XX:MaxRAM={}", memory),
          "-XX:MaxRAMPercentage=100",
          "-Xss64m",
          "-cp",
          class_folder,
          main_class_in(fs::path(built) / class_folder, entry)};
}

}  // namespace tourney
