#include "roster/build_entrant.hpp"

#include <algorithm>

#include "compile/cache.hpp"
#include "compile/cached_build.hpp"
#include "compile/commands.hpp"
#include "compile/java_entry_point.hpp"
#include "compile/toolchain.hpp"
#include "core/cache_location.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "roster/advice.hpp"
#include "sources/command_words.hpp"
#include "sources/languages.hpp"

namespace tourney::roster {
namespace {

using compile::BuildError;

bool runs_programs_from_cache(const Recipe& recipe, const Entrant& entrant) {
  const std::string& language = recipe.language;
  if (!recipe.build.empty() || !recipe.library.empty()) return true;
  if (language == "c" || language == "c++" || language == "rust") return true;
  // An interpreter only reads its sources, but a script may start any other executable file.
  return std::ranges::any_of(entrant.files, [&](const EntrantFile& file) {
    const bool is_source = !language.empty() && sources::language_of(file.name) == language;
    return (file.executable && !is_source) || sources::is_elf(file.path);
  });
}

fs::path folder_to_play_from(const PendingEntrant& pending) try {
  return compile::build_in_cache(pending.recipe, pending.entrant, pending.snapshot,
                                 pending.is_quiet);
} catch (const compile::FailedStep& failed) {
  throw BuildError(failed_build_text(pending, failed));
}

void set_source_command(PendingEntrant& pending, const fs::path& built) try {
  Recipe& recipe = pending.recipe;
  PlayerSpec& player = pending.entrant.player;
  if (recipe.language == "java" && !pending.entrant.is_stored) {
    sources::EntryChoice choice = compile::choose_java_main(recipe, built, pending.java_entry);
    if (!choice.others.empty()) pending.entry = std::move(choice);
  }
  if (!recipe.working_dir.empty()) player.dir = built / recipe.working_dir;
  player.command = compile::start_command(recipe, built, player.dir, player.limits);
} catch (const InputError& error) {
  throw BuildError(error.what());
}

}  // namespace

void build_entrant(PendingEntrant& pending) {
  if (pending.snapshot.empty()) return;
  const Recipe& recipe = pending.recipe;
  PlayerSpec& player = pending.entrant.player;
  if (!compile::may_run_programs(pending.snapshot) &&
      runs_programs_from_cache(recipe, pending.entrant)) {
    throw_cache_failure("its disk is mounted noexec, so no program can run from it");
  }
  compile::require_working_interpreter(recipe.language, player.sandbox);
  check_python_encoding(pending);
  const fs::path folder = folder_to_play_from(pending);
  const fs::path dir = recipe.dir.empty() ? folder : folder / recipe.dir;
  // `dir` may not exist: a build may have removed it, or it may hold none of the files.
  std::error_code error;
  create_directories(dir, error);
  if (error && !recipe.build.empty()) throw BuildError("its build replaced its own folder");
  if (error) throw_cache_failure(error.message());
  player.dir = dir;
  player.own_folder = folder;
  player.readable = {folder};
  if (!recipe.library.empty()) {
    player.library = (dir / recipe.library).lexically_normal();
    return;
  }
  player.command = recipe.command;
  if (!recipe.language.empty()) set_source_command(pending, dir);
  if (player.command.empty()) sources::refuse_damaged_recipe();
  const bool is_organisers = pending.is_submission && recipe.build.empty();
  if (sources::needs_installed_tool(player.command, is_organisers) &&
      !is_file(fs::path(player.dir) / player.command[0])) {
    compile::require_tool(player.command[0]);
  }
  player.command[0] = sources::require_program(player.command[0], player.dir);
  if (!pending.entry.others.empty() && !pending.is_quiet) {
    log_info("{} starts at {}; the `entry` key can choose another",
             printable_line(pending.entrant.name), sources::to_text(pending.entry));
  }
}

}  // namespace tourney::roster
