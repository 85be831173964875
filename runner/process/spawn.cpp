#include "process/spawn.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>
// Boost 1.81 uses these two, optional and the type traits without including them.
#include <boost/asio/io_context.hpp>
#include <boost/optional.hpp>
#include <boost/type_traits/decay.hpp>
#include <boost/type_traits/is_convertible.hpp>

// After those.
#include <boost/process/v2/process.hpp>

namespace tourney {
namespace {

using BoostError = boost::system::error_code;

struct LaunchHooks {
  const std::function<bool()>& prepare;

  template <class Launcher, class Path>
  BoostError on_exec_setup(Launcher&, const Path&, const char* const*&) const {
    // Boost's own closing leaves gaps.
    if (prepare() && close_range(3, ~0U, CLOSE_RANGE_CLOEXEC) == 0) return {};
    return {errno, boost::system::system_category()};
  }

  // Boost would call exit, which writes our buffered output a second time.
  template <class Launcher, class Path>
  void on_exec_error(Launcher&, const Path&, const char* const*&, const BoostError&) const {
    _exit(127);
  }
  // Boost 1.81 looks for the hook under this signature, and then calls the one above.
  template <class Launcher, class Path>
  void on_exec_error(Launcher&, const BoostError&, const Path&, const char* const*&,
                     const BoostError&) const;
};

}  // namespace

Spawned spawn(const std::vector<std::string>& command, const std::vector<std::string>& environment,
              const std::function<bool()>& prepare) {
  std::vector<const char*> variables(environment.size() + 1);
  std::transform(environment.begin(), environment.end(), variables.begin(),
                 [](const std::string& variable) { return variable.c_str(); });
  const std::vector<std::string> arguments(command.begin() + 1, command.end());

  // A context of its own, so that no descriptor outlives the launch.
  boost::asio::io_context context;
  boost::process::v2::posix::default_launcher launcher;
  launcher.env = variables.data();
  BoostError error;
  try {
    launcher(context.get_executor(), error, command.front(), arguments, LaunchHooks{prepare})
        .detach();
  } catch (const boost::system::system_error& failure) {
    if (!error) error = failure.code();
  }
  return {launcher.pid, error.value()};
}

}  // namespace tourney
