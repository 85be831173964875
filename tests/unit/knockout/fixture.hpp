// Test helpers that drive Knockout and its strategies through the C ABI, as the runner does.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tourney/games/knockout.hpp>
#include <tourney/values.hpp>

namespace tourney::knockout::test {

using Handle = std::unique_ptr<void, void (*)(void*)>;

inline tourney_sink sink_into(std::string& text) {
  return {&text, [](void* into, const char* bytes, std::size_t count) {
            static_cast<std::string*>(into)->append(bytes, count);
          }};
}

inline const tourney_game& game() { return *tourney_plugin_entry()->game; }

template <class Ability>
const Ability& ability(const char* id) {
  return *static_cast<const Ability*>(game().ability(id));
}

template <class Descriptor>
const Descriptor& named(const Descriptor* const* list, std::string_view name) {
  while (name != (*list)->name) ++list;
  return **list;
}

struct Settings {
  int n = 20;
  const char* opening = nullptr;
  bool swapped = false;
};

// Throws the plugin's reason if it refuses.
template <class Descriptor>
Handle create(const Descriptor& descriptor, Settings settings, const char* moves = "") {
  const std::string n = std::to_string(settings.n);
  const tourney_value values[] = {
      {"n", n.c_str()}, {settings.opening ? "opening" : nullptr, settings.opening}, {}};
  const tourney_value params[] = {{"moves", moves}, {"attack", "1"}, {"hugging", "1"}, {}};
  const tourney_setup setup{sizeof setup, 2, settings.swapped, values, params};
  std::string why;
  const tourney_sink sink = sink_into(why);
  Handle handle(descriptor.create(&setup, &sink), descriptor.destroy);
  if (!handle) throw std::invalid_argument(why);
  return handle;
}

class GameInstance {
 public:
  explicit GameInstance(Settings settings) : instance_(create(game(), settings)) { begin(0); }

  void* get() const { return instance_.get(); }
  sdk::Turn begin(std::uint64_t seed) const {
    const sdk::Round round{sizeof round, 0, seed, 0};
    return game().begin(get(), &round);
  }
  const View& view() const {
    std::size_t size = 0;
    return *static_cast<const View*>(game().view(get(), 0, &size));
  }
  unsigned on_move() const { return view().ply % 2; }
  sdk::Turn play(sdk::Move move) const { return game().play(get(), on_move(), move); }
  std::string error() const { return game().error(get()); }
  unsigned winner() const {
    sdk::Result result{sizeof result, {}, {}};
    game().result(get(), &result);
    return result.place[0] < result.place[1] ? 0 : 1;
  }
  std::string text() const {
    std::string text;
    const tourney_sink sink = sink_into(text);
    ability<tourney_words>(TOURNEY_WORDS).position(get(), &sink);
    return text;
  }

 private:
  Handle instance_;
};

class Player {
 public:
  Player(const char* name, Settings settings, const char* moves = "")
      : strategy_(named(tourney_plugin_entry()->strategies, name)),
        player_(create(strategy_, settings, moves)) {}

  void begin(unsigned seat, std::uint64_t case_index) const {
    const sdk::Round round{sizeof round, seat, tourney_seat_seed(seat + 1, case_index), case_index};
    strategy_.begin(player_.get(), &round);
  }
  sdk::Move choose(const View& view) const {
    sdk::Move move = direction_count;
    strategy_.choose(player_.get(), &view, sizeof view + view.cell_count(), &move);
    return move;
  }

 private:
  const tourney_strategy& strategy_;
  Handle player_;
};

struct Totals {
  double first_wins = 0;
  double plies = 0;
};

inline Totals against_the_jury(const char* strategy, Settings settings, int rounds) {
  const GameInstance instance(settings);
  const Player players[] = {{strategy, settings}, {"random", settings}};
  Totals totals;
  for (int round = 0; round < rounds; ++round) {
    for (unsigned seat = 0; seat < 2; ++seat) players[seat].begin(seat, round);
    sdk::Turn turn = instance.begin(round);
    while (turn > 0) turn = instance.play(players[instance.on_move()].choose(instance.view()));
    if (turn != sdk::over) throw std::logic_error(instance.error());
    totals.first_wins += instance.winner() == 0;
    totals.plies += instance.view().ply;
  }
  return totals;
}

// The message that `call` throws, or "".
template <class Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const std::invalid_argument& refusal) {
    return refusal.what();
  }
  return {};
}

inline bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace tourney::knockout::test
