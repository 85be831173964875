// Entrants of known strength, who play a ladder without a game.
#pragma once

#include <algorithm>
#include <map>
#include <numbers>
#include <random>

#include "schedule/ladder.hpp"

namespace tourney::schedule {

class SimulatedLeague {
 public:
  SimulatedLeague(const Tournament& tournament, std::vector<double> true_elos, std::uint64_t seed)
      : elos(std::move(true_elos)), ladder(tournament, key_from_seed(seed)), random_(seed) {}

  // Plays the pairing up to its last case. Gumbel noise makes each duel follow the Elo formula.
  void play(const Pairing& pairing) {
    ladder.add(pairing);
    std::extreme_value_distribution<double> luck(0, 400 / std::numbers::ln10);
    std::uint64_t& played = rounds[pairing.entrants];
    for (; played < pairing.cases * pairing.rotations(); ++played) {
      const unsigned rotation = played % pairing.rotations();
      std::vector<double> scores;
      for (unsigned seat = 0; seat < pairing.seats(); ++seat) {
        const std::size_t entrant = pairing.entrants[position_of(seat, rotation, pairing.seats())];
        scores.push_back(elos[entrant] + luck(random_));
      }
      Ranks ranks = 0;
      for (unsigned seat = 0; seat < pairing.seats(); ++seat) {
        const auto above =
            std::ranges::count_if(scores, [&](double s) { return s > scores[seat]; });
        ranks |= static_cast<Ranks>(above + 1) << (4 * seat);
      }
      ladder.count(pairing, rotation, ranks, 1);
    }
  }

  void play_ladder(std::uint64_t budget) {
    for (auto step = ladder.next_step(budget); !step.empty(); step = ladder.next_step(budget)) {
      for (const Pairing& pairing : step) play(pairing);
    }
  }

  // The rounds at tables that hold all of these entrants.
  std::uint64_t rounds_of(const std::vector<std::size_t>& entrants) const {
    std::uint64_t total = 0;
    for (const auto& entry : rounds) {
      const auto sits = [&](std::size_t entrant) { return contains(entry.first, entrant); };
      if (std::ranges::all_of(entrants, sits)) total += entry.second;
    }
    return total;
  }

  // Whether the standings would put the strongest entrant first.
  bool finds_the_best() const {
    const auto rated = stats::league_elos(elos.size(), ladder.results().current);
    return std::ranges::max_element(rated) - rated.begin() ==
           std::ranges::max_element(elos) - elos.begin();
  }

  std::vector<double> elos;  // by entrant
  Ladder ladder;
  std::map<std::vector<std::size_t>, std::uint64_t> rounds;  // by lineup

 private:
  std::mt19937_64 random_;
};

inline std::vector<double> normal_elos(std::size_t entrants, double spread, std::uint64_t seed) {
  std::mt19937_64 random(~seed);
  std::normal_distribution<double> elo(0, spread);
  std::vector<double> elos(entrants);
  for (double& one : elos) one = elo(random);
  return elos;
}

}  // namespace tourney::schedule
