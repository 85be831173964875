// Calls a game's text protocol, which writes one player's input and parses its output.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "loader/game_instance.hpp"

namespace tourney::loader {

std::vector<const tourney_protocol*> protocols_of(const tourney_game& game);
ProtocolSupport protocol_support(const tourney_protocol& protocol, GameInstance& game);
// Returns the named protocol or, without a name, the first one for programs. Returns null if there
// is none that supports the seat.
const tourney_protocol* find_protocol(GameInstance& game, const std::string& name, unsigned seat);
// Whether it may refuse a program, or the program's parameters, before any move.
bool has_handshake(const tourney_protocol& protocol);

struct ParsedMove {
  enum class Status : std::uint8_t { need_more, move, illegal };
  Status status = Status::need_more;
  std::size_t used = 0;  // bytes
  Move move = 0;
};

struct HandshakeStep {
  enum class Status : std::uint8_t { need_more, ready, illegal };
  Status status = Status::ready;
  std::size_t used = 0;  // bytes
};

// If the player's output is illegal, the game's error() says why.
class Dialogue {
 public:
  // The text for the player is appended to `outbox`.
  Dialogue(const tourney_protocol& protocol, GameInstance& game, unsigned seat,
           std::uint64_t rounds, std::string& outbox);
  Dialogue(const Dialogue&) = delete;

  // Reports an event. Returns true if the process cannot play another round.
  bool tell(unsigned event, unsigned seat = 0, Move move = 0) {
    const std::int32_t status = protocol_.tell(dialogue_.get(), event, seat, move);
    if (status < 0) game_.fail("a protocol's tell");
    return status == TOURNEY_SPENT;
  }
  ParsedMove feed(std::string_view bytes, unsigned state);
  std::string format_move(Move move);
  // Returns false if the player may not print these bytes after its last round.
  bool finish(std::string_view bytes);

  // A protocol may lack any of these, and they then do nothing.
  // Returns false if it refuses the parameters.
  bool set_params(const Values& params);
  HandshakeStep handshake(std::string_view bytes, unsigned state);
  void tell_clocks(std::span<const tourney_clock> clocks);
  void report(unsigned seat, std::vector<MetricRow>& metrics);
  void say_goodbye();

 private:
  tourney_protocol protocol_{};
  GameInstance& game_;
  tourney_sink sink_;
  std::unique_ptr<void, void (*)(void*)> dialogue_;
};

}  // namespace tourney::loader
