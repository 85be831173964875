#include "process/sandbox.hpp"

#include "core/errors.hpp"

namespace tourney {

std::string sandbox_guards() { throw InputError("this build has no sandbox"); }

}  // namespace tourney
