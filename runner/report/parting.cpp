#include "report/parting.hpp"

#include <algorithm>
#include <sstream>

#include "worker/inspector.hpp"

namespace tourney {
namespace {

constexpr const char* round_is_over = "(the end)";

std::optional<Parting> parting_of_logs(const std::string& first, const std::string& second) {
  std::array logs{std::istringstream(first), std::istringstream(second)};
  for (Parting parting{.ply = 1};; ++parting.ply) {
    for (const std::size_t which : {0, 1}) {
      if (!std::getline(logs[which], parting.moves[which])) parting.moves[which] = round_is_over;
    }
    if (parting.moves[0] != parting.moves[1]) return parting;
    if (!logs[0] && !logs[1]) return std::nullopt;
  }
}

}  // namespace

std::optional<Parting> parting_of(const Retelling& first, const Retelling& second) {
  if (first.log && second.log) return parting_of_logs(*first.log, *second.log);
  const auto [a, b] =
      std::mismatch(first.steps.begin(), first.steps.end(), second.steps.begin(),
                    second.steps.end(), [](const Step& x, const Step& y) {
                      return x.seat == y.seat && x.forfeit == y.forfeit && x.move == y.move;
                    });
  Parting parting{static_cast<std::uint32_t>(a - first.steps.begin())};
  const auto words = [&](auto step, const Retelling& telling) -> std::string {
    if (step == telling.steps.end()) return round_is_over;
    parting.seat = step->seat;
    return step->forfeit ? "(a fault)" : step->text;
  };
  parting.moves = {words(a, first), words(b, second)};
  const bool unknown =
      (a == first.steps.end() && first.cut_short) || (b == second.steps.end() && second.cut_short);
  if (!parting.seat || unknown) return std::nullopt;
  return parting;
}

void find_partings(const Reader& reader, const GameSpec& game, Comparison& comparison) {
  Inspector inspector;
  const auto retold = [&](std::int64_t id) {
    const StoredRound stored = reader.round(id);
    if (!game.is_plugin()) return Retelling{.log = stored.round.replay};
    TableSpec table = table_of(stored.tournament, stored.pairing);
    table.game = game;
    return inspector.retell(table, stored.round, {});
  };
  for (Difference& difference : comparison.differences) {
    const auto [first, second] = difference.rounds;
    if (first != second) difference.parting = parting_of(retold(first), retold(second));
  }
}

}  // namespace tourney
