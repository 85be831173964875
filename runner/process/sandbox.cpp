#include "process/sandbox.hpp"

#include "core/errors.hpp"
#include "process/capture.hpp"
#include "process/landlock.hpp"

namespace tourney {
namespace {

std::string try_sandbox() {
  try {
    const Exit exit =
        capture({.command = {"/bin/sh", "-c", ":"}, .dir = "/", .sandbox = Confinement{}}).exit;
    if (!exit.clean()) throw Failure("a shell in the sandbox " + to_text(exit));
  } catch (const Failure& failure) {
    throw InputError(std::string(failure.what()) +
                     ". It needs Linux 5.14 or later with user namespaces allowed, which some "
                     "containers and security profiles forbid; see docs/sandbox.md");
  }
  return std::string("user namespace, pid namespace, mount namespace, ") +
         (has_landlock() ? "landlock, " : "") + "seccomp, process limit";
}

}  // namespace

std::string sandbox_guards() {
  static const std::string guards = try_sandbox();
  return guards;
}

}  // namespace tourney
