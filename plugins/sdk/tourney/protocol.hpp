// A text protocol in C++: one object per process. It is a class with:
//
//   static ProtocolInfo info();
//   Class(const Game&, const Line&);          may write the greeting
//   std::optional<Move> read(Input&);         empty until the move is whole; throws Illegal
//   std::string spell(Move);                  what a tidy program prints for the move
//
// and, as it needs them (the game has already changed when they are called):
//
//   void began();   void your_turn();   void ended();
//   void moved(unsigned seat, Move);   void forfeited(unsigned seat);
//   bool spent();                             after ended(): the process can play no further round
//   void finish(Input&);                      output after the last round; by default a mistake
//   static Turn seats(const Game&);           those it can take; throws to say why it can take none
//
// These are called only while a program plays, and not for a transcript (see abilities.h):
//
//   void params(const Values&);               the entrant's, after the constructor; throws Illegal
//   bool handshake(Input&);                   after began(), off the clock, until it returns true;
//                                             uses up its Input as `read` does; throws Illegal
//   void clocks(Clocks);                      before your_turn(), if any seat has a clock
//   void metrics(const Meter&);               after ended(), for its own seat
//   void goodbye();                           after the process's last round
#pragma once

#include "guard.hpp"
#include "input.hpp"
#include "simultaneous.hpp"

namespace tourney::sdk {

struct ProtocolInfo {
  const char* name;
  const char* summary = "";
  unsigned flags = 0;
};

// The connection to one process.
struct Line {
  Writer out;
  unsigned seat;
  unsigned rounds;
};

// A person's `read`: the move on the first line that `parse` accepts. When that throws Illegal,
// the person is told why and prompted again.
template <class Parse>
std::optional<Move> read_patiently(Input& input, const Writer& out, std::string_view prompt,
                                   const Parse& parse) {
  while (const auto line = input.line()) {
    input.commit();
    try {
      return parse(*line);
    } catch (const Illegal& mistake) {
      out.line("Try again:", mistake.what());
      out.write(prompt);
    }
  }
  return std::nullopt;
}

namespace detail {

template <class G, class P>
struct Dialogue {
  P protocol;
  std::string& error;

  template <class Call>
  static std::int32_t call(void* self, const Call& call) noexcept {
    auto& dialogue = *static_cast<Dialogue*>(self);
    return guard(dialogue.error, [&] { return call(dialogue.protocol); });
  }

  static std::uint32_t seats(void* table, const tourney_sink* why) noexcept {
    const Turn seats = Box<G>::call(table, []([[maybe_unused]] const G& game) -> Turn {
      if constexpr (requires { P::seats(game); }) return P::seats(game);
      return first_seats(TOURNEY_MAX_SEATS);
    });
    if (seats >= 0) return static_cast<std::uint32_t>(seats);
    Writer(*why).write(Box<G>::of(table).error);
    return 0;
  }

  static void* open(void* table, std::uint32_t seat, std::uint32_t rounds,
                    const tourney_sink* to_player) noexcept {
    Dialogue* dialogue = nullptr;
    Box<G>::call(table, [&](const G& game) {
      const Line line{Writer(*to_player), seat, rounds};
      // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): call catches it.
      dialogue = new Dialogue{P(game, line), Box<G>::of(table).error};
    });
    return dialogue;
  }

  static std::int32_t dispatch([[maybe_unused]] P& p, std::uint32_t event,
                               [[maybe_unused]] unsigned seat, [[maybe_unused]] Move move) {
    if constexpr (requires { p.moved(seat, move); }) {
      if (event == TOURNEY_MOVED) p.moved(seat, move);
    }
    if constexpr (requires { p.your_turn(); }) {
      if (event == TOURNEY_YOUR_TURN) p.your_turn();
    }
    if constexpr (requires { p.began(); }) {
      if (event == TOURNEY_ROUND_BEGAN) p.began();
    }
    if constexpr (requires { p.forfeited(seat); }) {
      if (event == TOURNEY_FORFEITED) p.forfeited(seat);
    }
    if (event != TOURNEY_ROUND_ENDED) return 0;
    if constexpr (requires { p.ended(); }) p.ended();
    if constexpr (requires { p.spent(); }) return p.spent() ? TOURNEY_SPENT : 0;
    return 0;
  }

  static std::int32_t tell(void* self, std::uint32_t event, std::uint32_t seat,
                           Move move) noexcept {
    return call(self, [&](P& p) { return dispatch(p, event, seat, move); });
  }

  static std::int32_t feed(void* self, const char* bytes, std::size_t count, std::uint32_t state,
                           std::size_t* used, Move* move) noexcept {
    return call(self, [&](P& p) -> std::int32_t {
      Input input({bytes, count}, state);
      const std::optional<Move> read = p.read(input);
      if (read) input.commit();
      *used = input.used();
      *move = read.value_or(0);
      return read ? TOURNEY_GOT_MOVE : TOURNEY_NEED_MORE;
    });
  }

  static std::int32_t spell(void* self, Move move, const tourney_sink* text) noexcept {
    return call(self, [&](P& p) { Writer(*text).write(p.spell(move)); });
  }

  static std::int32_t finish(void* self, const char* bytes, std::size_t count) noexcept {
    return call(self, [&]([[maybe_unused]] P& p) {
      Input input({bytes, count}, TOURNEY_CLOSED);
      if constexpr (requires { p.finish(input); }) {
        p.finish(input);
      } else if (const auto extra = input.token()) {
        throw Illegal("it printed " + Input::quote(*extra) + " after the last round");
      }
    });
  }

  static void close(void* self) noexcept { delete static_cast<Dialogue*>(self); }

  static constexpr decltype(tourney_protocol::params) params() {
    if constexpr (requires(P & p, const Values& values) { p.params(values); }) {
      return [](void* self, const tourney_value* list) {
        return call(self, [&](P& p) { p.params(Values(list)); });
      };
    }
    return nullptr;
  }

  static constexpr decltype(tourney_protocol::handshake) handshake() {
    if constexpr (requires(P & p, Input & input) { p.handshake(input); }) {
      return [](void* self, const char* bytes, std::size_t count, std::uint32_t state,
                std::size_t* used) {
        return call(self, [&](P& p) -> std::int32_t {
          Input input({bytes, count}, state);
          const bool is_ready = p.handshake(input);
          if (is_ready) input.commit();
          *used = input.used();
          return is_ready ? TOURNEY_READY : TOURNEY_NEED_MORE;
        });
      };
    }
    return nullptr;
  }

  static constexpr decltype(tourney_protocol::clocks) clocks() {
    if constexpr (requires(P & p) { p.clocks(Clocks{}); }) {
      return [](void* self, const SeatClock* list, std::uint32_t count) {
        return call(self, [&](P& p) { p.clocks(Clocks(list, count)); });
      };
    }
    return nullptr;
  }

  static constexpr decltype(tourney_protocol::report) report() {
    if constexpr (requires(P & p, const Meter& meter) { p.metrics(meter); }) {
      return [](void* self, const tourney_meter* meter) {
        return call(self, [&](P& p) { p.metrics(Meter(*meter)); });
      };
    }
    return nullptr;
  }

  static constexpr decltype(tourney_protocol::goodbye) goodbye() {
    if constexpr (requires(P & p) { p.goodbye(); }) {
      return [](void* self) { return call(self, [](P& p) { p.goodbye(); }); };
    }
    return nullptr;
  }

  static const tourney_protocol* descriptor() {
    static const ProtocolInfo info = P::info();
    static const tourney_protocol protocol{sizeof(tourney_protocol),
                                           info.flags,
                                           info.name,
                                           info.summary,
                                           seats,
                                           open,
                                           tell,
                                           feed,
                                           spell,
                                           finish,
                                           close,
                                           params(),
                                           handshake(),
                                           clocks(),
                                           report(),
                                           goodbye()};
    return &protocol;
  }
};

}  // namespace detail
}  // namespace tourney::sdk
