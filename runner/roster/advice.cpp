#include "roster/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/files.hpp"
#include "core/text.hpp"
#include "sources/command_words.hpp"
#include "sources/languages.hpp"
#include "sources/source_text.hpp"

namespace tourney::roster {
namespace {

const std::string build_failed = "it did not build: ";

const EntrantFile* file_named(const PendingEntrant& pending, const std::string& name) {
  const fs::path whole = (fs::path(pending.recipe.dir) / name).lexically_normal();
  for (const EntrantFile& file : pending.entrant.files) {
    if (file.name == whole) return &file;
  }
  return nullptr;
}

std::string shown_name(const Recipe& recipe, const EntrantFile& file) {
  return printable_line(recipe.relative_path(file).native());
}

// These three return a sentence on how to save the file, or "" if the file is fine.
std::string utf16_advice(const Recipe& recipe, const EntrantFile& file) {
  return sources::utf16_advice(file.path, shown_name(recipe, file));
}

std::string utf8_advice(const Recipe& recipe, const EntrantFile& file) {
  if (std::string advice = utf16_advice(recipe, file); !advice.empty()) return advice;
  std::string text = sources::read_source(file.path);
  // A long text may have been cut inside a character.
  if (text.size() > mib - 4) text.resize(text.rfind('\n') + 1);
  const auto valid_end = text.begin() + static_cast<std::ptrdiff_t>(valid_utf8_size(text));
  const auto broken = std::find(text.begin(), valid_end, '\0');
  if (broken == text.end()) return "";
  return fmt::format("{}:{}: this is not UTF-8 text; save it as UTF-8", shown_name(recipe, file),
                     1 + std::count(text.begin(), broken, '\n'));
}

std::string shell_script_advice(const PendingEntrant& pending, const Strings& command) {
  const EntrantFile* script = file_named(pending, sources::shell_script_in(command));
  if (script == nullptr) return "";
  if (std::string advice = utf16_advice(pending.recipe, *script); !advice.empty()) return advice;
  std::istringstream lines(sources::read_source(script->path));
  for (std::string line; std::getline(lines, line);) {
    // A CR in a comment does no harm.
    if (!line.ends_with('\r') || contains(line, '#')) continue;
    return shown_name(pending.recipe, *script) +
           " has lines that end in CRLF; save it with Unix line endings";
  }
  return "";
}

}  // namespace

std::string failed_build_text(const PendingEntrant& pending, const compile::FailedStep& failed) {
  const Recipe& recipe = pending.recipe;
  std::string advice = shell_script_advice(pending, recipe.build);
  const EntrantFile* entry =
      recipe.sources.empty() ? nullptr : file_named(pending, recipe.sources[0]);
  bool is_crate = false;
  for (const EntrantFile& file : pending.entrant.files) {
    is_crate |= file.name.ends_with("Cargo.toml");
    if (!sources::is_code(file.name)) continue;
    // The entry file is always a suspect, since Python names no file when it meets a NUL.
    if (&file != entry && !failed.printed(fs::path(file.name).filename().native())) continue;
    // The compiler's output on a UTF-16 file is useless, so it is left out.
    if (const auto utf16 = utf16_advice(recipe, file); !utf16.empty()) return build_failed + utf16;
    if (advice.empty()) advice = utf8_advice(recipe, file);
  }
  if (advice.empty() && recipe.language == "rust" && is_crate) {
    advice = "Cargo.toml is read only if `build` runs cargo";
  }
  if (advice.empty() && pending.is_one_source && failed.printed("undefined reference")) {
    advice = "a source file is compiled alone; for several, enter their folder";
  }
  return build_failed + (advice.empty() ? "" : advice + "\n") + failed.what();
}

void check_python_encoding(const PendingEntrant& pending) {
  if (pending.recipe.language != "python") return;
  const EntrantFile* entry = file_named(pending, pending.recipe.sources.at(0));
  if (entry == nullptr || read_file_start(entry->path, 3) == byte_order_mark) return;
  const std::string text = sources::read_source(entry->path);
  const std::string two_lines = text.substr(0, text.find('\n', text.find('\n') + 1));
  if (contains(two_lines, "coding:") || contains(two_lines, "coding=")) return;
  const std::string advice = utf8_advice(pending.recipe, *entry);
  if (!advice.empty()) throw compile::BuildError(build_failed + advice);
}

std::string encoding_advice(const PendingEntrant& pending) {
  for (const EntrantFile& file : pending.entrant.files) {
    if (!sources::is_script(file.name) || sources::is_auxiliary(file.name)) continue;
    if (std::string advice = utf16_advice(pending.recipe, file); !advice.empty()) return advice;
  }
  return shell_script_advice(pending, pending.recipe.command);
}

}  // namespace tourney::roster
