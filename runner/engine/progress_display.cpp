#include "engine/progress_display.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "core/text.hpp"

namespace tourney::engine {
namespace {

constexpr Duration bar_period = std::chrono::milliseconds(100);
constexpr std::size_t max_leaders = 3;
constexpr std::size_t max_sampled_rounds = 256;

unsigned terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 80;
}

}  // namespace

ProgressDisplay::ProgressDisplay(const Tournament& tournament)
    : tournament_(tournament),
      on_terminal_(isatty(STDERR_FILENO) == 1),
      due_(began_ + (on_terminal_ ? bar_period : std::chrono::seconds(1))) {}

ProgressDisplay::~ProgressDisplay() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
}

void ProgressDisplay::count(const Pairing& pairing, const Records& records) {
  means_.resize(tournament_.entrants.size());
  const unsigned seats = pairing.seats();
  if (seats == 1) {
    Mean& mean = means_[pairing.entrants.front()];
    for (const SeatRow& row : records.seats) {
      mean = {mean.sum + row.score.value_or(0), mean.count + 1};
    }
    return;
  }
  // This thread limits the speed of a run, so it looks only at a sample of the rounds.
  const std::size_t sampled = std::min(records.rounds.size(), max_sampled_rounds);
  const double weight = static_cast<double>(records.rounds.size()) / static_cast<double>(sampled);
  for (const RoundRow& row : std::span(records.rounds).first(sampled)) {
    for (unsigned seat = 0; seat < seats; ++seat) {
      const unsigned rotation = row.index % pairing.rotations();
      Mean& mean = means_[pairing.entrants[position_of(seat, rotation, seats)]];
      for (unsigned other = 0; other < seats; ++other) {
        if (other == seat) continue;
        const int lead = static_cast<int>(rank_of(row.ranks, other) - rank_of(row.ranks, seat));
        mean.sum += weight * (lead > 0 ? 1 : lead == 0 ? 0.5 : 0);
        mean.count += weight;
      }
    }
  }
}

std::string ProgressDisplay::leaders_text() const {
  if (tournament_.is_ladder()) return "";  // Its shares come from unequal opponents.
  const bool solo = tournament_.seats == 1;
  const double sign = solo && tournament_.info.payoff == Payoff::low_score ? 1 : -1;
  std::vector<std::pair<double, std::size_t>> leaders;
  for (std::size_t entrant = 0; entrant < means_.size(); ++entrant) {
    const auto [sum, count] = means_[entrant];
    if (count > 0 && !tournament_.entrants[entrant].is_earlier &&
        !contains(tournament_.opponents, entrant))
      leaders.emplace_back(sign * sum / count, entrant);
  }
  std::sort(leaders.begin(), leaders.end());
  leaders.resize(std::min(leaders.size(), max_leaders));
  Strings parts;
  for (const auto& [order, entrant] : leaders) {
    const double mean = std::abs(order) * (sign * order < 0 ? -1 : 1);
    const Entrant& leader = tournament_.entrants[entrant];
    // A stored version may play beside a later one of its name.
    parts.push_back(printable_line(leader.name) +
                    (leader.is_stored ? fmt::format("@{}", leader.stored_number) : "") +
                    (solo ? fmt::format(" {:.5g}", mean) : fmt::format(" {:.1f}%", 100 * mean)));
  }
  return join(parts);
}

void ProgressDisplay::show(std::uint64_t earlier, std::uint64_t played, std::uint64_t left,
                           const std::string& note) {
  const Duration elapsed = Clock::now() - began_;
  const double rate = static_cast<double>(played) / std::chrono::duration<double>(elapsed).count();
  const std::uint64_t done = earlier + played;
  std::string line = fmt::format("{}/{} rounds", with_commas(done), with_commas(done + left));
  if (played != 0) {
    const double seconds = std::min(std::ceil(static_cast<double>(left) / rate), 1e9);
    line += fmt::format("  {}/s  {} left  {}",
                        rate < 10 ? fmt::format("{:.2g}", rate) : with_commas(std::llround(rate)),
                        duration_text(std::chrono::seconds(std::llround(seconds))),
                        note.empty() ? leaders_text() : note);
  }
  if (!on_terminal_) {
    fmt::print(stderr, "{}\n", line);
    due_ = Clock::now() +
           std::clamp<Duration>(elapsed / 2, std::chrono::seconds(2), std::chrono::minutes(1));
    return;
  }
  const std::size_t width = terminal_columns() / 6;
  const std::size_t filled = width * done / std::max<std::uint64_t>(1, done + left);
  // Line wrapping is off for the bar. The cursor returns, so that a log line overwrites the bar.
  fmt::print(stderr, "\r\x1b[?7l[{:#<{}}{:<{}}] {}\x1b[K\x1b[?7h\r", "", filled, "", width - filled,
             line);
  drawn_ = true;
  due_ = Clock::now() + bar_period;
}

}  // namespace tourney::engine
