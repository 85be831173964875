// Creates and calls one strategy, in a private copy of its library.
#pragma once

#include <tourney/abilities.h>

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/entrant.hpp"
#include "core/records.hpp"
#include "loader/library.hpp"

namespace tourney::loader {

// Calls return false when the strategy fails, and `error` then says why.
class Strategy {
 public:
  // Throws InputError if it is for another game, or refuses the setup.
  Strategy(const GameSetup& setup, const PlayerSpec& player);

  bool begin(unsigned seat, std::uint64_t seed, std::uint64_t case_index) {
    const tourney_round round{sizeof round, seat, seed, case_index};
    return strategy_.begin(player_.get(), &round) == 0;
  }
  bool choose(std::string_view view, tourney_move& move) {
    return strategy_.choose(player_.get(), view.data(), view.size(), &move) == 0;
  }
  bool tell_clocks(std::span<const tourney_clock> clocks) {
    return clocks_ == nullptr || clocks_->tell == nullptr ||
           clocks_->tell(player_.get(), clocks.data(), clocks.size()) == 0;
  }
  // The raw function and its first argument, for the fast loop.
  struct Chooser {
    decltype(tourney_strategy::choose) choose;
    void* player;
  };
  Chooser chooser() const { return {strategy_.choose, player_.get()}; }
  bool has_metrics() const { return metrics_ != nullptr; }
  bool report(unsigned seat, std::vector<MetricRow>& metrics);
  std::string error() const;

 private:
  Library library_;
  const tourney_strategy& strategy_;
  std::unique_ptr<void, void (*)(void*)> player_;
  const tourney_metrics* metrics_;
  const tourney_clocks* clocks_;
};

inline std::string library_of(const GameSpec& game, const PlayerSpec& player) {
  return player.library.empty() ? library_of(game) : player.library;
}

}  // namespace tourney::loader
