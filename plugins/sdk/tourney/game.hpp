// A game in C++. It is a class with these; abi.h gives each one's contract:
//
//   static GameInfo info();
//   explicit Class(const Setup&);                 throws if the settings do not fit together
//   unsigned move_bits();
//   Turn begin(const Round&);
//   const View& view(unsigned seat);              a trivially copyable struct, or Bytes by value
//   Turn play(unsigned seat, Move);               throws Illegal before it changes anything
//   Turn forfeit(unsigned seat);
//   void result(Result&);
//
// and, as it likes (see abilities.h):
//
//   std::string move_text(unsigned seat, Move);   std::string position_text();
//   void draw(const Canvas&);                     void metrics(const Meter&);
//   void draw_changes(const Canvas& lasting, const Canvas& passing, bool is_start);   with draw
//   std::uint64_t listed_cases();                 unsigned batch_limit();
//   std::uint64_t distinct_starts();
//   void conditions(Conditions&);                 for `tourney judge`, together with:
//   std::string rule(unsigned index, unsigned count);   a note; throws Illegal to fail the test
//   std::string export_round(std::string_view format, const Record&);   see
//   GameInfo::export_formats
//
// A game with a `file` setting has all three of these (see TOURNEY_FILES):
//
//   void load(std::string_view setting, std::string_view bytes);   throws Illegal("line 3: ...")
//   std::string excerpt(const Round&);            what that round needs from the files
//   void restore(std::string_view excerpt);       before begin; throws Illegal if it is damaged
#pragma once

#include <array>
#include <cstring>

#include "canvas.hpp"
#include "protocol.hpp"

namespace tourney::sdk {

struct GameInfo {
  const char* name;
  const char* summary = "";
  unsigned version = 1;
  unsigned min_seats = 2;
  unsigned max_seats = 2;
  unsigned payoff = TOURNEY_RANKS;
  std::vector<Option> settings = {};
  std::vector<const char*> export_formats = {};  // those that export_round writes
};

namespace detail {

template <class G, class... Protocols>
struct GameAbilities {
  using Table = Box<G>;

  static const void* protocols() {
    static const std::array<const tourney_protocol*, sizeof...(Protocols) + 1> list{
        Dialogue<G, Protocols>::descriptor()..., nullptr};
    static const tourney_protocols ability{sizeof(tourney_protocols), list.data()};
    return &ability;
  }

  static const void* words() {
    static tourney_words ability{sizeof(tourney_words), nullptr, nullptr};
    if constexpr (requires(G & game) { game.move_text(0U, Move{}); }) {
      ability.move = [](void* table, std::uint32_t seat, Move move, const tourney_sink* text) {
        return Table::call(table,
                           [&](G& game) { Writer(*text).write(game.move_text(seat, move)); });
      };
    }
    if constexpr (requires(G & game) { game.position_text(); }) {
      ability.position = [](void* table, const tourney_sink* text) {
        return Table::call(table, [&](G& game) { Writer(*text).write(game.position_text()); });
      };
    }
    return &ability;
  }

  static constexpr decltype(tourney_picture::draw_changes) draw_changes() {
    if constexpr (requires(G & game, const Canvas& canvas) {
                    game.draw_changes(canvas, canvas, true);
                  }) {
      return [](void* table, const tourney_canvas* lasting, const tourney_canvas* passing,
                std::uint32_t is_start) {
        return Table::call(table, [&](G& game) {
          game.draw_changes(Canvas(*lasting), Canvas(*passing), is_start != 0);
        });
      };
    }
    return nullptr;
  }

  static const void* picture() {
    if constexpr (requires(G & game, const Canvas& canvas) { game.draw(canvas); }) {
      static constexpr tourney_picture ability{
          sizeof(tourney_picture),
          [](void* table, const tourney_canvas* canvas) {
            return Table::call(table, [&](G& game) { game.draw(Canvas(*canvas)); });
          },
          draw_changes()};
      return &ability;
    }
    return nullptr;
  }

  static const void* cases() {
    if constexpr (requires(G & game) { game.listed_cases(); }) {
      static constexpr tourney_cases ability{
          sizeof(tourney_cases), [](void* table, std::uint64_t* count) {
            return Table::call(table, [&](G& game) { *count = game.listed_cases(); });
          }};
      return &ability;
    }
    return nullptr;
  }

  static const void* starts() {
    if constexpr (requires(G & game) { game.distinct_starts(); }) {
      static constexpr tourney_starts ability{
          sizeof(tourney_starts), [](void* table, std::uint64_t* count) {
            return Table::call(table, [&](G& game) { *count = game.distinct_starts(); });
          }};
      return &ability;
    }
    return nullptr;
  }

  static const void* batch() {
    if constexpr (requires(G & game) { game.batch_limit(); }) {
      static constexpr tourney_batch ability{
          sizeof(tourney_batch), [](void* table, std::uint32_t* cases) {
            return Table::call(table, [&](G& game) { *cases = game.batch_limit(); });
          }};
      return &ability;
    }
    return nullptr;
  }

  static const void* contest() {
    if constexpr (requires(G & game, Conditions & conditions) { game.conditions(conditions); }) {
      static constexpr tourney_contest ability{
          sizeof(tourney_contest),
          [](void* table, Conditions* conditions) {
            return Table::call(table, [&](G& game) { game.conditions(*conditions); });
          },
          [](void* table, std::uint32_t index, std::uint32_t count, const tourney_sink* remark) {
            const std::int32_t status = Table::call(
                table, [&](G& game) { Writer(*remark).write(game.rule(index, count)); });
            if (status == TOURNEY_ILLEGAL) Writer(*remark).write(Table::last_error(table));
            return status;
          }};
      return &ability;
    }
    return nullptr;
  }

  static const void* files() {
    if constexpr (requires(G & game, const Round& round) { game.excerpt(round); }) {
      static constexpr tourney_files ability{
          sizeof(tourney_files),
          [](void* table, const char* setting, const char* bytes, std::size_t count) {
            return Table::call(
                table, [&](G& game) { game.load(setting, std::string_view(bytes, count)); });
          },
          [](void* table, const Round* round, const tourney_sink* bytes) {
            return Table::call(table, [&](G& game) { Writer(*bytes).write(game.excerpt(*round)); });
          },
          [](void* table, const char* bytes, std::size_t count) {
            return Table::call(table,
                               [&](G& game) { game.restore(std::string_view(bytes, count)); });
          }};
      return &ability;
    }
    return nullptr;
  }

  static const void* exports() {
    if constexpr (requires(G & game, const Record& record) { game.export_round("", record); }) {
      static const std::vector<const char*> formats = [] {
        std::vector<const char*> list = G::info().export_formats;
        list.push_back(nullptr);
        return list;
      }();
      static const tourney_exports ability{
          sizeof(tourney_exports), formats.data(),
          [](void* table, const char* format, const Record* record, const tourney_sink* text) {
            return Table::call(
                table, [&](G& game) { Writer(*text).write(game.export_round(format, *record)); });
          }};
      return &ability;
    }
    return nullptr;
  }

  static const void* find(const char* id) noexcept {
    const void* found = nullptr;
    std::string ignored;
    guard(ignored, [&] {
      if (std::strcmp(id, TOURNEY_PROTOCOLS) == 0) found = protocols();
      if (std::strcmp(id, TOURNEY_WORDS) == 0) found = words();
      if (std::strcmp(id, TOURNEY_PICTURE) == 0) found = picture();
      if (std::strcmp(id, TOURNEY_METRICS) == 0) found = Table::metrics();
      if (std::strcmp(id, TOURNEY_CASES) == 0) found = cases();
      if (std::strcmp(id, TOURNEY_STARTS) == 0) found = starts();
      if (std::strcmp(id, TOURNEY_BATCH) == 0) found = batch();
      if (std::strcmp(id, TOURNEY_CONTEST) == 0) found = contest();
      if (std::strcmp(id, TOURNEY_FILES) == 0) found = files();
      if (std::strcmp(id, TOURNEY_EXPORTS) == 0) found = exports();
    });
    return found;
  }
};

template <class G>
const void* view_of(void* table, std::uint32_t seat, std::size_t* size) noexcept {
  const void* data = nullptr;
  Box<G>::call(table, [&](G& game) {
    using View = decltype(game.view(seat));
    if constexpr (std::is_same_v<View, Bytes>) {
      const Bytes bytes = game.view(seat);
      data = bytes.data;
      *size = bytes.size;
    } else {
      static_assert(
          std::is_reference_v<View> && std::is_trivially_copyable_v<std::remove_reference_t<View>>,
          "view() returns Bytes, or a reference to a trivially copyable struct");
      data = &game.view(seat);
      *size = sizeof(View);
    }
  });
  return data;
}

}  // namespace detail

// The first protocol that fits a table is the default there.
template <class G, class... Protocols>
const tourney_game* game() {
  using Table = detail::Box<G>;
  static const GameInfo info = G::info();
  static const auto settings = detail::pointers_to(info.settings);
  static const tourney_game descriptor{
      sizeof(tourney_game),
      info.version,
      info.name,
      info.summary,
      info.min_seats,
      info.max_seats,
      info.payoff,
      settings.data(),
      Table::create,
      Table::destroy,
      [](void* table) {
        std::uint32_t bits = 0;
        Table::call(table, [&](G& rules) { bits = rules.move_bits(); });
        return bits;
      },
      [](void* table, const Round* round) {
        return Table::call(table, [&](G& rules) { return rules.begin(*round); });
      },
      detail::view_of<G>,
      [](void* table, std::uint32_t seat, Move move) {
        return Table::call(table, [&](G& rules) { return rules.play(seat, move); });
      },
      [](void* table, std::uint32_t seat) {
        return Table::call(table, [&](G& rules) { return rules.forfeit(seat); });
      },
      [](void* table, Result* result) {
        return Table::call(table, [&](G& rules) { rules.result(*result); });
      },
      Table::last_error,
      detail::GameAbilities<G, Protocols...>::find};
  return &descriptor;
}

}  // namespace tourney::sdk
