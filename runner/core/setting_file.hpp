// The file that a game's setting names. The setting holds only a label, "NAME#HASH", and workers
// read a copy from the cache. So no path is stored, and an edit cannot change a run that has begun.
#pragma once

#include <string>

namespace tourney::inline core {

// Copies the file into the cache, and returns its label. Throws InputError if it cannot be read.
std::string cache_setting_file(const std::string& path);
// Throws InputError if the cache does not hold these bytes.
std::string read_setting_file(const std::string& label);
std::string setting_file_name(const std::string& label);

}  // namespace tourney::inline core
