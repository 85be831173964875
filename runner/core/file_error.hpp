// Whose fault it is when a file cannot be read or written.
#pragma once

#include <string>

namespace tourney {

// Throws, naming the file and errno's cause: a Failure if that is the machine's, such as a full
// disk, and otherwise an InputError.
[[noreturn]] void throw_file_error(const std::string& path, const char* action);

}  // namespace tourney
