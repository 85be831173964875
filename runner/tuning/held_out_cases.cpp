#include "tuning/held_out_cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/records.hpp"
#include "core/text.hpp"

namespace tourney::tuning {
namespace {

constexpr std::uint64_t held_out_every = 4;
// Some games make a case from its number and not from its seed.
constexpr std::uint64_t first_trial_case = 1'000'000'000;

}  // namespace

HeldOutCases::HeldOutCases(const Tournament& tournament)
    : listed_(tournament.listed_cases.value_or(0)),
      is_spread_(listed_ != 0 && !tournament.game.is_plugin() && tournament.batch_size == 1),
      held_out_(listed_ / held_out_every) {
  if (listed_ == 0 || held_out_ != 0) return;
  throw InputError(
      fmt::format("{} has only {}. Tuning needs at least {}, because it keeps some for its test",
                  tournament.game.name, plural(listed_, "case"), held_out_every));
}

SeedKey HeldOutCases::key_for_trials(const SeedKey& key) { return derived_key(key, max_rounds); }

std::vector<CaseRange> HeldOutCases::for_trial(std::uint64_t first, std::uint64_t count) const {
  if (listed_ == 0) return {{first_trial_case + first, first_trial_case + first + count}};
  const std::uint64_t usable = listed_ - held_out_;
  std::vector<CaseRange> ranges;
  for (std::uint64_t number = first; number < first + count; ++number) {
    const std::uint64_t place = number % usable;
    const std::uint64_t skipped =
        is_spread_ ? std::min(held_out_, place / (held_out_every - 1)) : held_out_;
    const std::uint64_t index = place + skipped;
    if (ranges.empty() || ranges.back().end != index) ranges.push_back({index, index});
    ++ranges.back().end;
  }
  return ranges;
}

std::uint64_t HeldOutCases::max_test_cases() const {
  return listed_ == 0 ? first_trial_case : held_out_;
}

void HeldOutCases::choose_test_cases(Tournament& test, std::uint64_t cases,
                                     std::uint32_t rotations) const {
  test.rounds = cases * rotations;
  if (listed_ == 0 || cases == 0) return;
  test.picked_cases = cases;
  if (!is_spread_) return;
  test.rounds *= held_out_every;
  test.is_picked.assign(cases * held_out_every, false);
  for (std::uint64_t at = 1; at <= cases; ++at) test.is_picked[at * held_out_every - 1] = true;
}

}  // namespace tourney::tuning
