#include "analysis/divergence.hpp"

#include <algorithm>
#include <sstream>

#include "analysis/decode_round.hpp"

namespace tourney::analysis {
namespace {

constexpr const char* round_is_over = "(the end)";

std::optional<FirstDivergence> first_different_line(const std::string& first,
                                                    const std::string& second) {
  std::array logs{std::istringstream(first), std::istringstream(second)};
  for (FirstDivergence divergence{.ply = 1};; ++divergence.ply) {
    for (const std::size_t which : {0, 1}) {
      if (!std::getline(logs[which], divergence.moves[which]))
        divergence.moves[which] = round_is_over;
    }
    if (divergence.moves[0] != divergence.moves[1]) return divergence;
    if (!logs[0] && !logs[1]) return std::nullopt;
  }
}

}  // namespace

std::optional<FirstDivergence> first_divergence(const DecodedReplay& first,
                                                const DecodedReplay& second) {
  if (first.log && second.log) return first_different_line(*first.log, *second.log);
  const auto [a, b] =
      std::mismatch(first.steps.begin(), first.steps.end(), second.steps.begin(),
                    second.steps.end(), [](const Step& x, const Step& y) {
                      // By their words, since a move may also carry its player's opinion.
                      return x.seat == y.seat && x.forfeit == y.forfeit && x.text == y.text;
                    });
  FirstDivergence divergence{static_cast<std::uint32_t>(a - first.steps.begin())};
  const auto move_text = [&](auto step, const DecodedReplay& replay) -> std::string {
    if (step == replay.steps.end()) return round_is_over;
    divergence.seat = step->seat;
    return step->forfeit ? "(a fault)" : step->text;
  };
  divergence.moves = {move_text(a, first), move_text(b, second)};
  const bool unknown =
      (a == first.steps.end() && first.truncated) || (b == second.steps.end() && second.truncated);
  if (!divergence.seat || unknown) return std::nullopt;
  return divergence;
}

void add_divergences(const db::Reader& reader, const GameSpec& game, Comparison& comparison) {
  worker::WorkerClient client;
  const auto decode = [&](std::int64_t id) { return decode_round(client, reader.round(id), game); };
  for (SeedDifference& difference : comparison.differences) {
    const auto [first, second] = difference.rounds;
    if (!game.is_plugin()) difference.case_name = reader.round(first).case_name();
    if (first != second) difference.divergence = first_divergence(decode(first), decode(second));
  }
}

}  // namespace tourney::analysis
