// Shows progress on stderr: a bar on a terminal, and otherwise a plain line now and then.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/records.hpp"
#include "core/tournament.hpp"

namespace tourney::engine {

class ProgressDisplay {
 public:
  explicit ProgressDisplay(const Tournament& tournament);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ~ProgressDisplay();  // clears the bar

  void count(const Pairing& pairing, const Records& records);
  bool due() const { return Clock::now() >= due_; }
  // Takes the rounds that earlier runs stored, that this run played, and that are left.
  // A `note` is shown in place of the leaders.
  void show(std::uint64_t earlier, std::uint64_t played, std::uint64_t left,
            const std::string& note = "");

 private:
  // An entrant's share of the points or, in a solo game, its mean score.
  struct Mean {
    double sum = 0;
    double count = 0;
  };
  std::string leaders_text() const;

  const Tournament& tournament_;
  std::vector<Mean> means_;  // by entrant
  bool on_terminal_;
  bool drawn_ = false;
  Clock::time_point began_ = Clock::now();
  Clock::time_point due_;
};

}  // namespace tourney::engine
