// A replay's moves, packed to the game's bits per move, lowest bit first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tourney {

// A longer round is the game's failure: it would never end.
inline constexpr std::uint32_t max_plies = 10'000'000;

class ReplayWriter {
 public:
  ReplayWriter(std::string& out, unsigned bits) : out_(out), bits_(bits) {}

  void add(std::uint64_t move) {
    word_ |= move << filled_;
    filled_ += bits_;
    if (filled_ < 64) return;
    append(sizeof word_);
    filled_ -= 64;
    word_ = filled_ == 0 ? 0 : move >> (bits_ - filled_);
  }
  void finish() { append((filled_ + 7) / 8); }

 private:
  void append(std::size_t bytes) { out_.append(reinterpret_cast<const char*>(&word_), bytes); }

  std::string& out_;
  unsigned bits_;
  unsigned filled_ = 0;
  std::uint64_t word_ = 0;
};

// Throws InputError unless `replay` holds exactly `plies` moves.
std::vector<std::uint64_t> unpack_moves(std::string_view replay, unsigned bits,
                                        std::uint32_t plies);

}  // namespace tourney
