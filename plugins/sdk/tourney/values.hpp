// The small values that games and strategies written in C++ work with.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "abilities.h"
#include "random.h"

namespace tourney::sdk {

using Move = tourney_move;
using Round = tourney_round;
using Result = tourney_result;
using Conditions = tourney_conditions;
using Turn = tourney_turn;
using Record = tourney_record;
using SeatRecord = tourney_seat_record;
using SeatClock = tourney_clock;
using Clocks = std::span<const SeatClock>;  // by seat; valid during the call that receives them

inline constexpr Turn over = TOURNEY_OVER;
// Join several with | for a simultaneous turn.
constexpr Turn turn_of(unsigned seat) { return Turn{1} << seat; }

// Thrown for a player's mistake: an illegal move, or output that is no move. Any other exception
// is the plugin's own failure.
struct Illegal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}
  std::uint64_t next() { return tourney_random_next(&state_); }
  std::uint32_t below(std::uint32_t bound) { return tourney_random_below(&state_, bound); }

 private:
  std::uint64_t state_;
};

// Declarations of settings and parameters. A null `fallback` leaves the value out unless given.
using Option = tourney_option;
constexpr Option integer(const char* name, const char* fallback, double min, double max,
                         const char* summary) {
  return {sizeof(Option), TOURNEY_INTEGER, name, summary, fallback, nullptr, min, max};
}
constexpr Option real(const char* name, const char* fallback, double min, double max,
                      const char* summary) {
  return {sizeof(Option), TOURNEY_REAL, name, summary, fallback, nullptr, min, max};
}
constexpr Option boolean(const char* name, const char* fallback, const char* summary) {
  return {sizeof(Option), TOURNEY_BOOLEAN, name, summary, fallback, nullptr, 0, 0};
}
constexpr Option choice(const char* name, const char* fallback, const char* choices,
                        const char* summary) {
  return {sizeof(Option), TOURNEY_TEXT, name, summary, fallback, choices, 0, 0};
}
constexpr Option text(const char* name, const char* fallback, const char* summary) {
  return choice(name, fallback, nullptr, summary);
}

// Only for a game that has `load`, `excerpt` and `restore`.
constexpr Option file(const char* name, const char* summary) {
  return {sizeof(Option), TOURNEY_FILE, name, summary, nullptr, nullptr, 0, 0};
}

// Settings or parameters. Valid during the call that receives them.
class Values {
 public:
  explicit Values(const tourney_value* list) : list_(list) {}
  bool has(std::string_view name) const { return find(name) != nullptr; }
  std::string text(std::string_view name) const {
    const char* found = find(name);
    if (found == nullptr) throw std::invalid_argument("no value for " + std::string(name));
    return found;
  }
  std::int64_t integer(std::string_view name) const { return std::stoll(text(name)); }
  double real(std::string_view name) const { return std::stod(text(name)); }
  bool boolean(std::string_view name) const { return text(name) == "true"; }
  // Each has a `name` and a `text`.
  std::span<const tourney_value> all() const {
    std::size_t count = 0;
    while (list_[count].name != nullptr) ++count;
    return {list_, count};
  }

 private:
  const char* find(std::string_view name) const {
    for (const tourney_value* value = list_; value->name != nullptr; ++value) {
      if (name == value->name) return value->text;
    }
    return nullptr;
  }
  const tourney_value* list_;
};

struct Setup {
  explicit Setup(const tourney_setup& setup)
      : seats(setup.seats),
        swapped(setup.swapped != 0),
        settings(setup.settings),
        params(setup.params) {}
  unsigned seats;
  bool swapped;
  Values settings;
  Values params;
};

// A view whose length varies. Any other view is a trivially copyable struct.
struct Bytes {
  const void* data;
  std::size_t size;
};

class Writer {
 public:
  explicit Writer(const tourney_sink& sink) : sink_(sink) {}
  void write(std::string_view text) const { sink_.write(sink_.context, text.data(), text.size()); }
  // The parts, numbers or text, between spaces, and a newline.
  template <class First, class... Rest>
  void line(const First& first, const Rest&... rest) const {
    part(first);
    ((write(" "), part(rest)), ...);
    write("\n");
  }

 private:
  template <class Part>
  void part(const Part& value) const {
    if constexpr (std::is_same_v<Part, char>) {
      write({&value, 1});
    } else if constexpr (std::is_arithmetic_v<Part>) {
      write(std::to_string(value));
    } else {
      write(value);
    }
  }
  tourney_sink sink_;
};

class Meter {
 public:
  explicit Meter(const tourney_meter& meter) : meter_(meter) {}
  void record(const char* name, double value, int seat = TOURNEY_NO_SEAT) const {
    meter_.record(meter_.context, seat, name, value);
  }

 private:
  tourney_meter meter_;
};

}  // namespace tourney::sdk
