#include "loader/game_instance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/errors.hpp"
#include "core/setting_file.hpp"
#include "loader/abi.hpp"

namespace tourney::loader {
namespace {

// 0 if the game lacks the ability.
template <class Ability, class Number>
Number number_from_ability(const GameInstance& game, const char* id,
                           std::int32_t (*Ability::*function)(void*, Number*),
                           std::string_view call) {
  const Ability* ability = ability_of(game.abi(), id, function);
  if (ability == nullptr || ability->*function == nullptr) return 0;
  Number number = 0;
  if ((ability->*function)(game.handle(), &number) != 0) game.fail(call);
  return number;
}

}  // namespace

const tourney_files* files_of(const tourney_game& game) {
  const auto* files = ability_of(game, TOURNEY_FILES, &tourney_files::restore);
  return files != nullptr && all_set(files->load, files->excerpt, files->restore) ? files : nullptr;
}

Strings export_formats_of(const tourney_game& game) {
  const auto* exports = ability_of(game, TOURNEY_EXPORTS, &tourney_exports::write);
  if (exports == nullptr || exports->write == nullptr) return {};
  return transformed(to_vector(exports->formats), text_or_empty);
}

bool is_drawable(const Shape& shape) {
  const std::size_t count = shape.numbers.size();
  const bool count_fits = shape.kind == TOURNEY_POLYGON ? count % 2 == 0
                          : shape.kind == TOURNEY_LINE  ? count % 2 == 1
                                                        : count == 3;
  return count_fits && shape.kind <= TOURNEY_LABEL &&
         std::ranges::all_of(shape.numbers, [](double number) { return std::isfinite(number); });
}

GameInstance::GameInstance(const GameSetup& setup)
    : setup_(setup),
      library_(library_of(setup.game)),
      game_(library_.game()),
      handle_(nullptr, game_.destroy),
      metrics_(ability_of(game_, TOURNEY_METRICS, &tourney_metrics::report)) {
  const std::string version = std::to_string(game_.version);
  if (!setup.game.version.empty() &&
      (setup.game.name != game_.name || setup.game.version != version)) {
    throw InputError(fmt::format("{} holds {} version {}, but these rounds are of {} version {}",
                                 library_of(setup.game), game_.name, version, setup.game.name,
                                 setup.game.version));
  }
  if (setup.seats < game_.min_seats || setup.seats > game_.max_seats) {
    throw InputError(fmt::format("{} has {} to {} seats, not {}", game_.name, game_.min_seats,
                                 game_.max_seats, setup.seats));
  }
  std::string why;
  const tourney_sink sink = sink_into(why);
  handle_.reset(game_.create(AbiSetup(setup, {}).get(), &sink));
  if (!handle_) throw InputError(fmt::format("{} refuses these settings: {}", game_.name, why));
  move_bits_ = game_.move_bits(handle_.get());
  if (move_bits_ < 1 || move_bits_ > 64) fail("move_bits, which must give 1 to 64");
  largest_move_ = ~Move{0} >> (64 - move_bits_);
  for (const tourney_option* option : to_vector(game_.settings)) {
    if (option->type == TOURNEY_FILE && setup.settings.contains(text_or_empty(option->name)))
      unloaded_files_.emplace_back(option->name);
  }
  if (!unloaded_files_.empty()) files_ = files_of(game_);
}

void GameInstance::load_files() {
  for (; has_files() && !unloaded_files_.empty(); unloaded_files_.pop_back()) {
    const std::string& setting = unloaded_files_.back();
    const std::string label = to_text(setup_.settings.at(setting));
    const std::string bytes = read_setting_file(label);
    const std::int32_t status =
        files_->load(handle_.get(), setting.c_str(), bytes.data(), bytes.size());
    if (status == TOURNEY_ILLEGAL) throw InputError(setting_file_name(label) + ": " + error());
    if (status != 0) fail("load");
  }
}

std::string GameInstance::error() const {
  return game_.error == nullptr ? "" : text_or_empty(game_.error(handle_.get()));
}

void GameInstance::fail(std::string_view call) const {
  const std::string cause = error();
  throw Failure(fmt::format("the game {} failed in {}{}{}", game_.name, call,
                            cause.empty() ? "" : ": ", cause));
}

void GameInstance::fail_turn(tourney_turn turn) const {
  throw Failure(
      fmt::format("the game {} broke the ABI's rules: its turn {:#b} names a seat that "
                  "is not in play",
                  game_.name, turn));
}

tourney_turn GameInstance::begin(std::uint64_t seed, std::uint64_t case_index) {
  constexpr std::size_t max_excerpt = 64 * kib;
  const tourney_round round{sizeof round, 0, seed, case_index};
  if (has_files()) {
    load_files();
    excerpt_.clear();
    const tourney_sink sink = sink_into(excerpt_);
    if (files_->excerpt(handle_.get(), &round, &sink) != 0) fail("excerpt");
    if (excerpt_.size() > max_excerpt) fail("excerpt, which may write at most 64 KiB");
    if (files_->restore(handle_.get(), excerpt_.data(), excerpt_.size()) != 0) fail("restore");
  }
  return begin_round(round);
}

tourney_turn GameInstance::begin_replay(std::uint64_t seed, std::uint64_t case_index,
                                        std::string_view excerpt) {
  if (has_files()) {
    const std::int32_t status = files_->restore(handle_.get(), excerpt.data(), excerpt.size());
    if (status == TOURNEY_ILLEGAL) throw InputError("the replay is damaged: " + error());
    if (status != 0) fail("restore");
  }
  return begin_round({sizeof(tourney_round), 0, seed, case_index});
}

tourney_turn GameInstance::begin_round(const tourney_round& round) {
  in_play_ = all_seats(setup_.seats);
  const tourney_turn turn = game_.begin(handle_.get(), &round);
  if (turn < 0) fail("begin");
  return turn;
}

tourney_turn GameInstance::forfeit(unsigned seat) {
  in_play_ &= ~(1U << seat);
  const tourney_turn turn = game_.forfeit(handle_.get(), seat);
  if (turn < 0) fail("forfeit");
  return turn;
}

std::string GameInstance::illegal_reason(Move move) const {
  if (move > largest_move_) return fmt::format("{} is not one of the game's moves", move);
  const std::string cause = error();
  return cause.empty() ? "an illegal move" : cause;
}

Outcome GameInstance::outcome() {
  Outcome outcome;
  tourney_result& result = outcome.result;
  result.size = sizeof result;
  if (game_.result(handle_.get(), &result) != 0) fail("result");
  std::array<double, max_seats> merit;
  for (unsigned seat = 0; seat < setup_.seats; ++seat) {
    const double score = scored() ? result.score[seat] : result.place[seat];
    if (!(std::abs(score) <= 0x1p53)) fail("result, whose scores must be finite and within 2^53");
    merit[seat] = game_.payoff == TOURNEY_HIGH_SCORE ? score : -score;
  }
  outcome.ranks = ranks_from({merit.data(), setup_.seats}, forfeited());
  return outcome;
}

std::string GameInstance::move_text(unsigned seat, Move move) {
  const auto* words = ability_of(game_, TOURNEY_WORDS, &tourney_words::position);
  if (words == nullptr || words->move == nullptr || move > largest_move_) {
    return std::to_string(move);
  }
  std::string text;
  const tourney_sink sink = sink_into(text);
  // The move may be an illegal one, which the game need not be able to name.
  return words->move(handle_.get(), seat, move, &sink) == 0 ? text : std::to_string(move);
}

std::string GameInstance::position_text() {
  const auto* words = ability_of(game_, TOURNEY_WORDS, &tourney_words::position);
  std::string text;
  const tourney_sink sink = sink_into(text);
  if (words != nullptr && words->position != nullptr &&
      words->position(handle_.get(), &sink) != 0) {
    fail("position");
  }
  return text;
}

namespace {

// A canvas that adds its shapes to one list of the frame.
template <std::vector<Shape> Frame::*List>
tourney_canvas canvas_for(Frame& frame) {
  return {sizeof(tourney_canvas), &frame,
          [](void* context, double width, double height) {
            static_cast<Frame*>(context)->width = width;
            static_cast<Frame*>(context)->height = height;
          },
          [](void* context, std::uint32_t kind, std::uint32_t ink, std::uint32_t layer,
             const double* numbers, std::size_t count, const char* label) {
            Frame& target = *static_cast<Frame*>(context);
            Shape shape{kind, ink, layer, {numbers, numbers + count}, text_or_empty(label)};
            if (kind == TOURNEY_LEGEND) {
              target.legend.push_back(std::move(shape));
            } else if (is_drawable(shape)) {
              (target.*List).push_back(std::move(shape));
            }
          }};
}

}  // namespace

void GameInstance::check_frame(const Frame& frame) {
  if (std::isfinite(frame.width + frame.height) && std::min(frame.width, frame.height) > 0) return;
  fail("draw, which must give an extent");
}

Frame GameInstance::draw() {
  Frame frame;
  const auto* picture = ability_of(game_, TOURNEY_PICTURE, &tourney_picture::draw);
  if (picture == nullptr || picture->draw == nullptr) return frame;
  const tourney_canvas canvas = canvas_for<&Frame::shapes>(frame);
  if (picture->draw(handle_.get(), &canvas) != 0) fail("draw");
  check_frame(frame);
  return frame;
}

Frame GameInstance::draw_changes(bool is_start) {
  const auto* picture = ability_of(game_, TOURNEY_PICTURE, &tourney_picture::draw_changes);
  if (picture == nullptr || picture->draw_changes == nullptr) return draw();
  Frame frame;
  const tourney_canvas lasting = canvas_for<&Frame::lasting>(frame);
  const tourney_canvas passing = canvas_for<&Frame::shapes>(frame);
  if (picture->draw_changes(handle_.get(), &lasting, &passing, is_start ? 1 : 0) != 0)
    fail("draw_changes");
  if (is_start) check_frame(frame);
  return frame;
}

void GameInstance::report(std::vector<MetricRow>& metrics) {
  if (metrics_ == nullptr) return;
  if (!collect_metrics(*metrics_, handle_.get(), metrics, std::nullopt)) fail("its metrics");
  for (const MetricRow& metric : metrics) {
    if (metric.seat < TOURNEY_NO_SEAT || metric.seat >= static_cast<int>(setup_.seats)) {
      fail("its metrics, which name a seat that is not there");
    }
  }
}

void GameInstance::export_round(const std::string& format, const tourney_record& record,
                                std::string& text) {
  const auto* exports = ability_of(game_, TOURNEY_EXPORTS, &tourney_exports::write);
  const tourney_sink sink = sink_into(text);
  if (exports->write(handle_.get(), format.c_str(), &record, &sink) != 0) fail("its export");
}

std::uint64_t GameInstance::listed_cases() {
  load_files();
  return number_from_ability(*this, TOURNEY_CASES, &tourney_cases::count, "its count of cases");
}

std::uint64_t GameInstance::distinct_starts() {
  load_files();
  return number_from_ability(*this, TOURNEY_STARTS, &tourney_starts::count, "its count of starts");
}

std::uint32_t GameInstance::batch_limit() {
  return number_from_ability(*this, TOURNEY_BATCH, &tourney_batch::limit, "its limit for a batch");
}

std::optional<Contest> GameInstance::contest() {
  const auto* ability = ability_of(game_, TOURNEY_CONTEST, &tourney_contest::rule);
  if (ability == nullptr || ability->conditions == nullptr) return std::nullopt;
  tourney_conditions given{sizeof given};
  if (ability->conditions(handle_.get(), &given) != 0) fail("conditions");
  Contest contest{std::max(given.tests, 1U), std::max(given.rounds_per_test, 1U), given.golf != 0,
                  text_or_empty(given.opponent)};
  if (given.cpu_ms != 0) contest.limits.batch_time = std::chrono::milliseconds(given.cpu_ms);
  if (given.memory_kib != 0) contest.limits.memory = given.memory_kib * kib;
  return contest;
}

JudgeRuling GameInstance::rule(std::uint64_t index, std::uint64_t count) {
  JudgeRuling ruling;
  const auto* ability = ability_of(game_, TOURNEY_CONTEST, &tourney_contest::rule);
  if (ability == nullptr || ability->rule == nullptr) return ruling;
  const tourney_sink sink = sink_into(ruling.remark);
  const std::int32_t status = ability->rule(handle_.get(), static_cast<std::uint32_t>(index),
                                            static_cast<std::uint32_t>(count), &sink);
  if (status != 0 && status != TOURNEY_ILLEGAL) fail("rule");
  ruling.passed = status == 0;
  return ruling;
}

}  // namespace tourney::loader
