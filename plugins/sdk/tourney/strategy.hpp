// A strategy in C++. It is a class with:
//
//   static StrategyInfo info();
//   using View = ...;                  the game's view struct, or Bytes
//   Move choose(const View&);
//
// and, as it needs them:
//
//   explicit Class(const Setup&);      throws if it cannot play these settings
//   void begin(const Round&);          its seat and seed; forget the last round here
//   void clocks(Clocks);               before each choose, if any seat has a clock
//   void metrics(const Meter&);        at a round's end
#pragma once

#include <cstring>

#include "guard.hpp"

namespace tourney::sdk {

struct StrategyInfo {
  const char* name;
  const char* game;
  const char* summary = "";
  unsigned version = 1;
  std::vector<Option> params = {};
};

namespace detail {

template <class S>
const void* strategy_ability(const char* id) noexcept {
  if constexpr (requires(S & player) { player.clocks(Clocks{}); }) {
    static constexpr tourney_clocks ability{
        sizeof(tourney_clocks), [](void* self, const SeatClock* clocks, std::uint32_t seats) {
          return Box<S>::call(self, [&](S& player) { player.clocks(Clocks(clocks, seats)); });
        }};
    if (std::strcmp(id, TOURNEY_CLOCKS) == 0) return &ability;
  }
  return std::strcmp(id, TOURNEY_METRICS) == 0 ? Box<S>::metrics() : nullptr;
}

}  // namespace detail

template <class S>
const tourney_strategy* strategy() {
  using Box = detail::Box<S>;
  static const StrategyInfo info = S::info();
  static const auto params = detail::pointers_to(info.params);
  static const tourney_strategy descriptor{
      sizeof(tourney_strategy),
      info.version,
      info.name,
      info.summary,
      info.game,
      params.data(),
      Box::create,
      Box::destroy,
      [](void* self, const Round* round) {
        return Box::call(self, [&]([[maybe_unused]] auto& player) {
          if constexpr (requires { player.begin(*round); }) player.begin(*round);
        });
      },
      [](void* self, const void* view, std::size_t size, Move* move) {
        return Box::call(self, [&](auto& player) {
          if constexpr (std::is_same_v<typename S::View, Bytes>) {
            *move = player.choose(Bytes{view, size});
          } else {
            if (size < sizeof(typename S::View)) {
              throw std::length_error("the game's view is smaller than this strategy's View");
            }
            *move = player.choose(*static_cast<const typename S::View*>(view));
          }
        });
      },
      Box::last_error,
      detail::strategy_ability<S>};
  return &descriptor;
}

}  // namespace tourney::sdk
