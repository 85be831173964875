#include "core/file_error.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>

#include "core/errors.hpp"

namespace tourney {

void throw_file_error(const std::string& path, const char* action) {
  const int error = errno;
  const std::string text = fmt::format("{}: cannot {} it: {}", path, action, std::strerror(error));
  for (const int cause : {ENOSPC, EDQUOT, EFBIG, EIO, ESTALE, EMFILE, ENFILE, ENOMEM}) {
    if (error == cause) throw Failure(text);
  }
  throw InputError(text);
}

}  // namespace tourney
