#include "trial.hpp"

#include <chrono>
#include <cmath>
#include <thread>

#include "../words.hpp"

namespace tourney::huckle_buckle {
namespace {

std::string names_of(Metrics metrics) {
  std::string names;
  for (std::size_t m = 0; m < metrics.size(); ++m) {
    if (metrics[m]) names += (names.empty() ? "" : ", ") + word(metrics_known[m]);
  }
  return names;
}

}  // namespace

void wait_for_the_next_second() {
  // time(0) reads a coarse clock, which lags by up to a kernel tick.
  constexpr std::chrono::milliseconds lag{20};
  const auto now = std::chrono::system_clock::now();
  std::this_thread::sleep_for(std::chrono::ceil<std::chrono::seconds>(now) - now + lag);
}

std::string Trial::weigh(const Finding& finding) {
  ++played_;
  if ((metrics_ & finding.metrics).none()) {
    throw sdk::Illegal("no one metric fits all its games: this one fits " +
                       names_of(finding.metrics) + ", the earlier ones " + names_of(metrics_));
  }
  metrics_ &= finding.metrics;

  start_hit_ |= finding.guesses == 1;
  if (finding.guesses <= Checker::blind_guesses && too_lucky(++lucky_)) {
    throw sdk::Illegal("the treasure was found implausibly soon: by a blind guess in " +
                       std::to_string(lucky_) + " of " + std::to_string(played_) + " games");
  }

  treasures_.insert(room_.move_to(finding.treasure));
  const bool same_again = played_ > 1 && treasures_.size() == 1;
  if (played_ < games_) {
    if (same_again && !waited_enough()) {
      wait_();
      ++waits_;
    }
    return "";
  }
  if (same_again && waited_enough()) {
    throw sdk::Illegal("the treasure never varies: it was on " + text(finding.treasure) +
                       " in all " + std::to_string(games_) + " games, begun in at least " +
                       std::to_string(waits_ + 1) + " different seconds");
  }
  return summary();
}

// By the union bound: the ways to choose the lucky games, times the chance of each.
bool Trial::too_lucky(unsigned lucky) const {
  double log_chance = lucky * std::log(2.0 / room_.area());
  for (unsigned i = 0; i < lucky; ++i) log_chance += std::log((games_ - i) / (i + 1.0));
  return log_chance < std::log(false_failure);
}

// Only a game begun in a new second counts as a fresh draw of the treasure.
bool Trial::waited_enough() const {
  return std::pow(room_.area(), waits_) >= std::round(1 / false_failure);
}

std::string Trial::summary() const {
  std::string untested = start_hit_ ? "" : "a start that hits; ";
  if (!too_lucky(games_)) untested += "whether it gives the treasure away (too few games); ";
  if (treasures_.size() == 1) untested += "whether the treasure varies (too few games); ";
  return "metrics that fit: " + names_of(metrics_) + ". Games: " + std::to_string(games_) +
         ", different treasures: " + std::to_string(treasures_.size()) + ". Untested: " + untested +
         "whether every cell can hold the treasure";
}

}  // namespace tourney::huckle_buckle
