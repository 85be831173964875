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
      [](const char* id) {
        return std::strcmp(id, TOURNEY_METRICS) == 0 ? Box::metrics() : nullptr;
      }};
  return &descriptor;
}

}  // namespace tourney::sdk
