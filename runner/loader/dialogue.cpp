#include "loader/dialogue.hpp"

#include <algorithm>
#include <cstring>

#include "core/errors.hpp"
#include "loader/abi.hpp"

namespace tourney::loader {
namespace {

// The fields that an older plugin lacks are null in the copy.
tourney_protocol with_all_fields(const tourney_protocol& protocol) {
  tourney_protocol whole{};
  std::memcpy(&whole, &protocol, std::min<std::size_t>(protocol.size, sizeof whole));
  return whole;
}

}  // namespace

std::vector<const tourney_protocol*> protocols_of(const tourney_game& game) {
  const auto* ability = ability_of(game, TOURNEY_PROTOCOLS, &tourney_protocols::list);
  auto list = to_vector(ability == nullptr ? nullptr : ability->list);
  for (const tourney_protocol* protocol : list) {
    if (!has_field(protocol, &tourney_protocol::close) ||
        !all_set(protocol->name, protocol->open, protocol->tell, protocol->feed, protocol->spell,
                 protocol->finish, protocol->close)) {
      throw InputError(std::string(game.name) + " has a protocol that lacks a name or a function");
    }
  }
  return list;
}

ProtocolSupport protocol_support(const tourney_protocol& protocol, GameInstance& game) {
  ProtocolSupport support{protocol.name, all_seats(game.setup().seats)};
  const tourney_sink sink = sink_into(support.refusal);
  if (protocol.seats != nullptr) support.seats &= protocol.seats(game.handle(), &sink);
  return support;
}

const tourney_protocol* find_protocol(GameInstance& game, const std::string& name, unsigned seat) {
  for (const tourney_protocol* protocol : protocols_of(game.abi())) {
    const bool wanted =
        name.empty() ? (protocol->flags & TOURNEY_FOR_PEOPLE) == 0 : name == protocol->name;
    if (wanted && ((protocol_support(*protocol, game).seats >> seat) & 1U) != 0) return protocol;
  }
  return nullptr;
}

bool has_handshake(const tourney_protocol& protocol) {
  const tourney_protocol whole = with_all_fields(protocol);
  return whole.params != nullptr || whole.handshake != nullptr;
}

Dialogue::Dialogue(const tourney_protocol& protocol, GameInstance& game, unsigned seat,
                   std::uint64_t rounds, std::string& outbox)
    : game_(game),
      sink_(sink_into(outbox)),
      dialogue_(protocol.open(game.handle(), seat, static_cast<std::uint32_t>(rounds), &sink_),
                protocol.close) {
  protocol_ = with_all_fields(protocol);
  if (!dialogue_) game.fail("a protocol's open");
}

ParsedMove Dialogue::feed(std::string_view bytes, unsigned state) {
  ParsedMove parsed;
  const std::int32_t status = protocol_.feed(dialogue_.get(), bytes.data(), bytes.size(), state,
                                             &parsed.used, &parsed.move);
  if (status < TOURNEY_ILLEGAL || status > TOURNEY_GOT_MOVE || parsed.used > bytes.size()) {
    game_.fail("a protocol's feed");
  }
  if (status == TOURNEY_GOT_MOVE) parsed.status = ParsedMove::Status::move;
  if (status == TOURNEY_ILLEGAL) parsed.status = ParsedMove::Status::illegal;
  return parsed;
}

std::string Dialogue::format_move(Move move) {
  std::string text;
  const tourney_sink sink = sink_into(text);
  if (protocol_.spell(dialogue_.get(), move, &sink) != 0) game_.fail("a protocol's spell");
  return text;
}

bool Dialogue::finish(std::string_view bytes) {
  const std::int32_t status = protocol_.finish(dialogue_.get(), bytes.data(), bytes.size());
  if (status != 0 && status != TOURNEY_ILLEGAL) game_.fail("a protocol's finish");
  return status == 0;
}

bool Dialogue::set_params(const Values& params) {
  if (protocol_.params == nullptr) return true;
  const std::int32_t status = protocol_.params(dialogue_.get(), AbiValues(params).get());
  if (status != 0 && status != TOURNEY_ILLEGAL) game_.fail("a protocol's params");
  return status == 0;
}

HandshakeStep Dialogue::handshake(std::string_view bytes, unsigned state) {
  HandshakeStep step;
  if (protocol_.handshake == nullptr) return step;
  const std::int32_t status =
      protocol_.handshake(dialogue_.get(), bytes.data(), bytes.size(), state, &step.used);
  if (status < TOURNEY_ILLEGAL || status > TOURNEY_READY || step.used > bytes.size()) {
    game_.fail("a protocol's handshake");
  }
  if (status == TOURNEY_NEED_MORE) step.status = HandshakeStep::Status::need_more;
  if (status == TOURNEY_ILLEGAL) step.status = HandshakeStep::Status::illegal;
  return step;
}

void Dialogue::tell_clocks(std::span<const tourney_clock> clocks) {
  if (protocol_.clocks == nullptr) return;
  if (protocol_.clocks(dialogue_.get(), clocks.data(), clocks.size()) != 0)
    game_.fail("a protocol's clocks");
}

void Dialogue::report(unsigned seat, std::vector<MetricRow>& metrics) {
  const tourney_metrics ability{sizeof ability, protocol_.report};
  if (!collect_metrics(ability, dialogue_.get(), metrics, static_cast<std::int32_t>(seat)))
    game_.fail("a protocol's report");
}

void Dialogue::say_goodbye() {
  if (protocol_.goodbye != nullptr && protocol_.goodbye(dialogue_.get()) != 0)
    game_.fail("a protocol's goodbye");
}

}  // namespace tourney::loader
