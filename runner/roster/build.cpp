#include "roster/build.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "core/text.hpp"
#include "roster/advice.hpp"
#include "roster/build_folder.hpp"
#include "roster/cache.hpp"
#include "roster/compile.hpp"
#include "roster/java.hpp"
#include "roster/languages.hpp"
#include "roster/programs.hpp"
#include "roster/toolchain.hpp"

namespace tourney {
namespace fs = std::filesystem;

namespace {

// An interpreter only reads its sources, but they may start any other executable file.
bool runs_programs_from_cache(const Draft& draft) {
  const Recipe& recipe = draft.recipe;
  const std::string& language = recipe.language;
  const std::vector<EntrantFile>& files = draft.entrant.files;
  return !recipe.build.empty() || !recipe.library.empty() || language == "c" || language == "c++" ||
         language == "rust" || std::any_of(files.begin(), files.end(), [&](const auto& file) {
           return (file.executable && (language.empty() || language_of(file.name) != language)) ||
                  start_of_file(file.path, 4) == "\177ELF";
         });
}

fs::path folder_to_play_from(const Draft& draft) try {
  return needs_build_folder(draft.recipe) ? built_folder(draft) : fs::path(draft.copy);
} catch (const FailedStep& failed) {
  throw BuildError(failed_build_text(draft, failed));
}

void settle_source_command(Draft& draft, const fs::path& built) try {
  Recipe& recipe = draft.recipe;
  PlayerSpec& player = draft.entrant.player;
  const bool is_stored = draft.entrant.is_stored;
  if (recipe.language == "java" && !is_stored) {
    EntryChoice choice = choose_java_main(recipe, built, draft.java_entry);
    if (!choice.others.empty()) draft.entry = std::move(choice);
  }
  StartCommand start = start_command(recipe, built, player.limits);
  player.command = std::move(start.command);
  player.dir = start.dir;
} catch (const InputError& error) {
  throw BuildError(error.what());
}

}  // namespace

void build_entrant(Draft& draft) {
  if (draft.copy.empty()) return;
  const Recipe& recipe = draft.recipe;
  PlayerSpec& player = draft.entrant.player;
  if (!may_run_programs(draft.copy) && runs_programs_from_cache(draft)) {
    fail_cache("its disk is mounted noexec, so no program can run from it");
  }
  require_working_interpreter(recipe.language, player.sandbox);
  check_python_encoding(draft);
  const fs::path folder = folder_to_play_from(draft);
  const fs::path dir = recipe.dir.empty() ? folder : folder / recipe.dir;
  // A build may have removed it. Without one, it may hold no file.
  std::error_code error;
  create_directories(dir, error);
  if (error && !recipe.build.empty()) throw BuildError("its build replaced its own folder");
  if (error) fail_cache(error.message());
  player.dir = dir;
  player.own_folder = folder;
  player.readable = {folder};
  if (!recipe.library.empty()) {
    player.library = (dir / recipe.library).lexically_normal();
    return;
  }
  player.command = recipe.command;
  if (!recipe.language.empty()) settle_source_command(draft, dir);
  if (player.command.empty()) throw InputError("the stored version's recipe is damaged");
  if (needs_installed_tool(player.command, draft.submitted && recipe.build.empty()) &&
      !is_file(fs::path(player.dir) / player.command[0])) {
    require_tool(player.command[0]);
  }
  player.command[0] = need_program(player.command[0], player.dir);
  if (!draft.entry.others.empty()) {
    spdlog::info("{} starts at {}; the `entry` key can choose another",
                 printable_line(draft.entrant.name), to_text(draft.entry));
  }
}

}  // namespace tourney
