// Notices when the files of an entrant that plays in place change under a run.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/entrant.hpp"

namespace tourney {

class FileWatch {
 public:
  explicit FileWatch(const Entrant& entrant);

  enum class State : std::uint8_t {
    same,
    touched,  // written since that time, but the same again: a round may have met half a file
    changed,
  };
  State since(Clock::time_point time);
  const std::string& changed_path() const { return changed_path_; }

 private:
  using Stamp = std::array<std::int64_t, 4>;
  static Stamp stamp_of(const std::string& path);

  const Entrant& entrant_;
  std::vector<Stamp> stamps_;
  Clock::time_point touched_{};
  unsigned touches_ = 0;
  std::string changed_path_;
};

}  // namespace tourney
