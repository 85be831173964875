// A plugin's game, created with one setup. It holds the state of one round at a time. A call throws
// Failure if the game fails or breaks the ABI's rules.
#pragma once

#include <tourney/abilities.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/decoded_replay.hpp"
#include "core/game.hpp"
#include "core/records.hpp"
#include "loader/library.hpp"

namespace tourney::loader {

using Move = tourney_move;

struct Outcome {
  Ranks ranks = 0;
  tourney_result result{};
};

struct JudgeRuling {
  bool passed = true;
  std::string remark;
};

// Whether it has a known kind, and the numbers that the kind needs.
bool is_drawable(const Shape& shape);

struct Frame {
  double width = 0;
  double height = 0;
  std::vector<Shape> shapes;
  std::vector<Shape> lasting;  // these also stay in all later frames
  std::vector<Shape> legend;
};

// Null unless the game has the whole ability.
const tourney_files* files_of(const tourney_game& game);
Strings export_formats_of(const tourney_game& game);

class GameInstance {
 public:
  // Throws InputError if the game refuses the settings, or is not the one that `setup` names.
  explicit GameInstance(const GameSetup& setup);

  const GameSetup& setup() const { return setup_; }
  unsigned move_bits() const { return move_bits_; }
  Move largest_move() const { return largest_move_; }
  bool scored() const { return game_.payoff != TOURNEY_RANKS; }
  SeatMask forfeited() const { return all_seats(setup_.seats) & ~in_play_; }

  // A round's excerpt is what it needs from the settings' files. Its replay ends with it.
  bool has_files() const { return files_ != nullptr; }
  const std::string& excerpt() const { return excerpt_; }

  // These four return the game's answer. Pass the last answer of a turn to `movers`.
  tourney_turn begin(std::uint64_t seed, std::uint64_t case_index);
  // Reads no file. Throws InputError if the game refuses the excerpt.
  tourney_turn begin_replay(std::uint64_t seed, std::uint64_t case_index, std::string_view excerpt);
  // After TOURNEY_ILLEGAL, `illegal_reason` says why.
  tourney_turn play(unsigned seat, Move move) {
    if (move > largest_move_) [[unlikely]]
      return TOURNEY_ILLEGAL;
    const tourney_turn turn = game_.play(handle_.get(), seat, move);
    if (turn < TOURNEY_ILLEGAL) [[unlikely]]
      fail("play");
    return turn;
  }
  tourney_turn forfeit(unsigned seat);
  // The seats that move next; none when the round is over.
  SeatMask movers(tourney_turn turn) const {
    if ((static_cast<SeatMask>(turn) & ~in_play_) != 0) [[unlikely]]
      fail_turn(turn);
    return static_cast<SeatMask>(turn);
  }
  std::string illegal_reason(Move move) const;

  std::string_view view(unsigned seat) {
    std::size_t size = 0;
    const void* data = game_.view(handle_.get(), seat, &size);
    if (data == nullptr || size > max_view) [[unlikely]]
      fail("view");
    return {static_cast<const char*>(data), size};
  }
  Outcome outcome();

  // Optional abilities. A game that lacks one gives a plain or empty answer.
  std::string move_text(unsigned seat, Move move);
  std::string position_text();
  Frame draw();
  // Call it at the start and after each turn. It is quicker than `draw` if the game knows what
  // changed.
  Frame draw_changes(bool is_start);
  void report(std::vector<MetricRow>& metrics);
  std::optional<Contest> contest();
  std::uint64_t listed_cases();
  std::uint64_t distinct_starts();
  std::uint32_t batch_limit();
  JudgeRuling rule(std::uint64_t index, std::uint64_t count);
  // After a round's end. `format` is one of export_formats_of.
  void export_round(const std::string& format, const tourney_record& record, std::string& text);

  const tourney_game& abi() const { return game_; }
  void* handle() const { return handle_.get(); }
  std::string error() const;
  [[noreturn]] void fail(std::string_view call) const;

  static constexpr std::size_t max_view = 16 * mib;

 private:
  void load_files();
  tourney_turn begin_round(const tourney_round& round);
  void check_frame(const Frame& frame);
  [[noreturn]] void fail_turn(tourney_turn turn) const;

  GameSetup setup_;
  Library library_;
  const tourney_game& game_;
  std::unique_ptr<void, void (*)(void*)> handle_;
  const tourney_metrics* metrics_;
  const tourney_files* files_ = nullptr;  // null if the setup names no file
  Strings unloaded_files_;                // the settings' names
  std::string excerpt_;
  unsigned move_bits_ = 0;
  Move largest_move_ = 0;
  SeatMask in_play_ = 0;
};

}  // namespace tourney::loader
