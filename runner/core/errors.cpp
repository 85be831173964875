#include "core/errors.hpp"

#include <cerrno>
#include <cstring>

namespace tourney {

void fail_system(const std::string& action) {
  const int code = errno;
  throw Failure("cannot " + action + ": " + std::strerror(code));
}

}  // namespace tourney
