// A person at this process's stdin and stdout, with no limits.
#pragma once

#include <optional>
#include <string>

#include "loader/dialogue.hpp"
#include "players/player.hpp"

namespace tourney {

class PersonPlayer final : public Player {
 public:
  // Speaks the game's protocol for people or, failing that, its first for programs.
  PersonPlayer(GameTable& table, unsigned seat);

  void begin(std::uint64_t case_index) override;
  bool choose(Move& move, SeatRow& row) override;
  void tell(unsigned event, unsigned seat, Move move) override;
  void end(SeatRow& row, std::vector<MetricRow>& metrics) override;

 private:
  void show();

  GameTable& table_;
  unsigned seat_;
  const tourney_protocol& protocol_;
  std::string outbox_;
  std::string typed_;
  std::optional<Dialogue> dialogue_;
};

}  // namespace tourney
