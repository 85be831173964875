#include "roster/build.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "process/capture.hpp"
#include "roster/cache.hpp"
#include "roster/languages.hpp"
#include "roster/programs.hpp"

namespace tourney {
namespace fs = std::filesystem;

namespace {

// A cache may be shared between machines, and outlives upgrades of the compiler.
std::string tool_stamp(const std::string& program) {
  struct stat status {};
  utsname system{};
  stat(program.c_str(), &status);
  uname(&system);
  return fmt::format("{} {} {} {} {}", TOURNEY_VERSION, system.machine, program, status.st_size,
                     status.st_mtime);
}

void copy_for_build(const Draft& draft, const fs::path& into) {
  for (const EntrantFile& file : draft.entrant.files) {
    const fs::path copy = into / file.name;
    create_directories(copy.parent_path());
    fs::copy_file(file.path, copy);
    permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    // javac alone takes a byte order mark for code.
    if (language_of(file.name) == "java" && start_of_file(copy, 3) == "\xEF\xBB\xBF") {
      write_file(copy, read_file(copy).substr(3));
    }
  }
  create_directories(into / draft.recipe.dir);
  // What the command names may be an old product, which must not look up to date to make.
  for (const std::string& word : draft.recipe.command) {
    const fs::path named = (into / draft.recipe.dir / word).lexically_normal();
    if (lies_within(named, into) && is_file(named)) {
      last_write_time(named, last_write_time(named) - std::chrono::hours(1));
    }
  }
}

void run_build(const Draft& draft, std::vector<std::string> command, const fs::path& folder) {
  const bool ours = draft.recipe.build.empty();
  const CaptureLimits limits{.wall_time = std::chrono::minutes(ours ? 2 : 15),
                             .kept_bytes = 4 * kib};
  const std::string tool = command[0];
  Launch launch{.dir = folder / draft.recipe.dir};
  command[0] = need_program(tool, launch.dir);
  launch.command = std::move(command);
  launch.environment = {"CPATH=" + sdk_folder()};
  if (draft.entrant.player.sandbox) {
    launch.sandbox = Confinement{.readable = {sdk_folder()},
                                 .writable = {folder},
                                 .scratch_bytes = 1024 * mib,
                                 .processes = 256};
  } else if (const char* more = std::getenv("CPATH"); more != nullptr && *more != '\0') {
    launch.environment[0] += fmt::format(":{}", more);
  }
  const Captured done = capture(launch, limits);
  if (done.exit.clean() && !done.timed_out && !done.out_of_memory) return;
  std::string ending = to_text(done.exit);
  if (done.timed_out) ending = "took more than " + duration_text(limits.wall_time);
  if (done.out_of_memory) ending = "used more than " + size_text(limits.memory);
  const std::string said(trimmed(done.errors + done.output));
  throw BuildError(fmt::format("it did not build: {} {}{}{}", tool, ending,
                               said.empty() ? "" : "\n", printable(said)));
}

fs::path built_folder(const Draft& draft) {
  const Recipe& recipe = draft.recipe;
  const auto command = recipe.build.empty() ? compile_command(recipe) : recipe.build;
  const std::string tool = need_program(command[0], fs::path(draft.copy) / recipe.dir);
  const std::string key =
      hash_of(fmt::format("build {} {} {} {} {}", draft.copy, recipe.dir, shell_join(command),
                          tool_stamp(tool), draft.entrant.player.sandbox));
  return cached_folder(key, [&](const fs::path& folder) {
    spdlog::info("building {}", printable_line(draft.entrant.name));
    copy_for_build(draft, folder);
    run_build(draft, command, folder);
  });
}

}  // namespace

void build_entrant(Draft& draft) {
  if (draft.copy.empty()) return;
  const Recipe& recipe = draft.recipe;
  PlayerSpec& player = draft.entrant.player;
  const fs::path folder = recipe.is_built() ? built_folder(draft) : fs::path(draft.copy);
  const fs::path dir = recipe.dir.empty() ? folder : folder / recipe.dir;
  create_directories(dir);
  player.dir = dir;
  player.own_folder = folder;
  player.readable = {folder};
  if (!recipe.library.empty()) {
    player.library = (dir / recipe.library).lexically_normal();
    return;
  }
  try {
    player.command =
        recipe.language.empty() ? recipe.command : start_command(recipe, dir, player.limits);
  } catch (const InputError& error) {
    throw BuildError(error.what());
  }
  if (player.command.empty()) throw InputError("the stored version's recipe is damaged");
  player.command[0] = need_program(player.command[0], dir);
}

}  // namespace tourney
