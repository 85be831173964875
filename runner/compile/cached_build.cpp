#include "compile/cached_build.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <shared_mutex>

#include "compile/build_folder.hpp"
#include "compile/build_step.hpp"
#include "compile/cache.hpp"
#include "compile/commands.hpp"
#include "compile/manifest.hpp"
#include "compile/toolchain.hpp"
#include "core/disk.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/source_location.hpp"
#include "core/text.hpp"
#include "sources/command_words.hpp"

namespace tourney::compile {
namespace {

// Part of a build's key, since a cache may be shared by machines and outlives compiler upgrades.
std::string tool_stamp(const std::string& program) {
  const FileStatus status = file_status(program).value_or(FileStatus{});
  utsname system{};
  uname(&system);
  return fmt::format("{} {} {} {} {}", TOURNEY_VERSION, system.machine, program, status.size,
                     status.modified_ns / 1'000'000'000);
}

// Whether a build can write temporary files in TMPDIR, and run them there.
bool is_tmpdir_usable() {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error);
  if (error || access(folder.c_str(), W_OK | X_OK) != 0) return false;
  return may_run_programs(folder) && space(folder, error).available >= min_build_space;
}

class EntrantBuild {
 public:
  EntrantBuild(const Recipe& recipe, const Entrant& entrant, const fs::path& snapshot,
               bool is_quiet)
      : recipe_(recipe), entrant_(entrant), snapshot_(snapshot), is_quiet_(is_quiet) {
    const fs::path dir = snapshot / recipe.dir;
    if (!recipe.build.empty()) {
      plan_.commands = {recipe.build};
    } else if (!recipe.language.empty()) {
      plan_ = compile_commands(recipe, dir);
    }
    key_ = fmt::format("build {} {} {} {}", snapshot.native(), recipe.dir, sandbox(),
                       recipe.es_modules);
    for (const auto& [name, from] : recipe.extra_copies) key_ += ' ' + shell_join({name, from});
    for (const auto& command : plan_.commands) {
      if (recipe.build.empty() || sources::needs_installed_tool(command, true)) {
        if (!is_file(dir / command[0])) require_tool(command[0]);
      }
      key_ += fmt::format(" {} {}", shell_join(command),
                          tool_stamp(sources::locate_program(command[0], dir)));
    }
  }

  // Builds run in parallel. A failure may be transient, or caused by another build that fills the
  // disk. Such a build is tried again while no other build runs.
  fs::path run() {
    constexpr int max_tries = 4;
    static std::shared_mutex all_builds;
    try {
      const std::shared_lock together(all_builds);
      return try_once(false);
    } catch (const FailedStep& failed) {
      if (!failed.may_be_transient() && !has_bad_disk()) throw_final_error(failed);
    } catch (const Failure&) {
      // It is thrown again below, if another build was not the cause.
    }
    const std::lock_guard alone(all_builds);
    for (int tries = 2;; ++tries) {
      try {
        return try_once(true);
      } catch (const FailedStep& failed) {
        if (tries == max_tries || !failed.may_be_transient() || failed.mentions_full_disk()) {
          throw_final_error(failed);
        }
      }
    }
  }

 private:
  bool sandbox() const { return entrant_.player.sandbox; }
  bool has_bad_disk() const { return !cache_has_room(mib) || (!sandbox() && !is_tmpdir_usable()); }

  fs::path try_once(bool is_retry) const {
    throw_if_interrupted();
    return cached_folder(hash_of(key_), [&](const fs::path& folder) {
      if (!is_quiet_ && !plan_.commands.empty()) {
        log_info("building {}{}", printable_line(entrant_.name), is_retry ? " again" : "");
      }
      fill_build_folder(recipe_, entrant_, folder);
      run_commands(folder, is_retry);
      check_build_folder(entrant_, folder);
      require_inputs(folder);
      // A build script may have ignored a failed write.
      if (!cache_has_room(64 * kib)) {
        throw FailedStep("it filled the disk", {.errors = "No space left"});
      }
    });
  }

  void run_commands(const fs::path& folder, bool is_retry) const {
    std::exception_ptr reported;
    for (std::size_t at = 0; at < plan_.commands.size(); ++at) {
      try {
        return run_step({plan_.commands[at], folder, folder / recipe_.dir, sandbox(),
                         !recipe_.build.empty(), is_retry});
      } catch (const FailedStep& failed) {
        require_inputs(folder);
        if (failed.hit_limit() || (failed.may_be_transient() && !is_retry)) throw;
        if (at == plan_.reported) reported = std::current_exception();
      }
    }
    if (reported) std::rethrow_exception(reported);
  }

  bool has_all_files(const fs::path& folder) const {
    return std::ranges::all_of(entrant_.files,
                               [&](const auto& file) { return is_file(folder / file.name); });
  }

  // A build script may remove files from its own folder, but nothing may remove the snapshot's.
  void require_inputs(const fs::path& folder) const {
    if (!has_all_files(snapshot_)) throw_damaged_cache(snapshot_);
    if (runs_only_compiler() && !has_all_files(folder)) throw_damaged_cache(folder);
  }

  // If so, none of the entrant's code runs, so the entrant cannot send a signal or remove a file.
  bool runs_only_compiler() const {
    return recipe_.build.empty() || sources::is_compiler(recipe_.build[0]);
  }

  // Throws Failure if the machine is to blame, and `failed` otherwise. The build's output is
  // removed by now, so the free space is what the build started with.
  [[noreturn]] void throw_final_error(const FailedStep& failed) const {
    const std::string name = in_quotes(entrant_.name);
    if (!cache_has_room(failed.mentions_full_disk() ? min_build_space : mib)) {
      throw_cache_failure("its disk is too full to build " + name);
    }
    // The kernel kills a compiler that outgrows a small machine.
    const bool was_large = failed.result.usage.memory_kib > 1024 * kib;
    if (failed.was_killed() && runs_only_compiler() && !was_large) {
      throw Failure(fmt::format("cannot build {}. Nobody is blamed: {}", name, failed.what()));
    }
    if (!runs_only_compiler()) require_tools_missed_by(failed);
    if (!plan_.commands.empty()) require_working_compiler(plan_.commands[0][0], sandbox());
    throw FailedStep(failed);
  }

  const Recipe& recipe_;
  const Entrant& entrant_;
  fs::path snapshot_;
  CompileCommands plan_;
  bool is_quiet_;
  std::string key_;
};

}  // namespace

fs::path build_in_cache(const Recipe& recipe, const Entrant& entrant, const std::string& snapshot,
                        bool is_quiet) {
  if (!recipe.needs_build() && recipe.extra_copies.empty() && !recipe.es_modules) return snapshot;
  return EntrantBuild(recipe, entrant, snapshot, is_quiet).run();
}

}  // namespace tourney::compile
