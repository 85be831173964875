// All that a C++ plugin includes. In one source file, outside any namespace, it ends with one of:
//
//   TOURNEY_STRATEGIES(strategy<Mine>())
//   TOURNEY_GAME(game<Rules, Protocol>(), strategy<First>(), strategy<Second>())
#pragma once

#include "game.hpp"
#include "strategy.hpp"

namespace tourney::sdk::detail {

template <class... Strategies>
const tourney_plugin* plugin(const tourney_game* rules, Strategies... strategies) {
  static const std::array<const tourney_strategy*, sizeof...(Strategies) + 1> list{strategies...,
                                                                                   nullptr};
  static const tourney_plugin descriptor{sizeof(tourney_plugin), TOURNEY_ABI_VERSION, rules,
                                         list.data()};
  return &descriptor;
}

}  // namespace tourney::sdk::detail

#define TOURNEY_GAME(...)                                   \
  extern "C" const tourney_plugin* tourney_plugin_entry() { \
    using tourney::sdk::game;                               \
    using tourney::sdk::strategy;                           \
    try {                                                   \
      return tourney::sdk::detail::plugin(__VA_ARGS__);     \
    } catch (...) {                                         \
      return nullptr;                                       \
    }                                                       \
  }

#define TOURNEY_STRATEGIES(...) TOURNEY_GAME(nullptr, __VA_ARGS__)
