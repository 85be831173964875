#include "uci.hpp"

#include "../notation.hpp"

namespace tourney::chess {

void UciProtocol::params(const sdk::Values& params) {
  constexpr std::string_view prefix = "option.";
  for (const tourney_value& param : params.all()) {
    std::string name = lower_case(param.name);
    if (limits_.set(name, param.text)) continue;
    name = param.name + (name.starts_with(prefix) ? prefix.size() : 0);
    if (plain_option_name(name) == "ucichess960") {
      throw sdk::Illegal("UCI_Chess960 is not a parameter: it follows the setting chess960");
    }
    // An engine fills its hash table faster if it knows its threads by then.
    const bool goes_first = lower_case(name) == "threads";
    wanted_options_.emplace(goes_first ? wanted_options_.begin() : wanted_options_.end(), name,
                            param.text);
  }
}

void UciProtocol::began() {
  const Position& first = rules_.game().first_position();
  const FenStyle style = rules_.is_chess960() ? FenStyle::shredder : FenStyle::x_fen;
  position_ = is_standard_start(first) && !rules_.is_chess960()
                  ? "position startpos"
                  : "position fen " + fen_of(first, style);
  plies_told_ = 0;
  score_ = depth_ = nodes_ = {};
}

bool UciProtocol::handshake(sdk::Input& input) {
  if (stage_ == Stage::ready) start_game();
  if (stage_ == Stage::unstarted) {
    out_.line("uci");
    stage_ = Stage::awaiting_uciok;
  }
  while (auto line = input.line()) {
    input.commit();
    const std::string_view word = take_word(*line);
    if (stage_ == Stage::awaiting_readyok && word == "readyok") {
      stage_ = Stage::ready;
      return true;
    }
    if (stage_ != Stage::awaiting_uciok) continue;
    if (word == "option") options_.declare(*line);
    if (word != "uciok") continue;
    set_options();
    start_game();
  }
  return false;
}

void UciProtocol::set_options() const {
  for (const auto& [name, value] : wanted_options_) out_.write(options_.command(name, value));
  if (!rules_.is_chess960()) return;
  if (!options_.has("UCI_Chess960")) {
    throw sdk::Illegal("the engine cannot play Chess960: it has no option UCI_Chess960");
  }
  out_.write(options_.command("UCI_Chess960", "true"));
}

void UciProtocol::start_game() {
  out_.write("ucinewgame\nisready\n");
  stage_ = Stage::awaiting_readyok;
}

void UciProtocol::clocks(sdk::Clocks clocks) {
  clock_words_.clear();
  if (clocks[seat_].is_timed == 0) return;
  const auto add = [&](const char* word, std::int64_t number) {
    if (number != 0) clock_words_.append(word).append(std::to_string(number));
  };
  constexpr std::int64_t ns_per_ms = 1'000'000;
  for (const unsigned side : {white, black}) {
    if (clocks[side].is_timed == 0) continue;
    // Engines take a time of 0 to mean that there is no clock.
    add(side == white ? " wtime " : " btime ",
        std::max<std::int64_t>(clocks[side].left_ns / ns_per_ms, 1));
  }
  add(" winc ", clocks[white].increment_ns / ns_per_ms);
  add(" binc ", clocks[black].increment_ns / ns_per_ms);
  add(" movestogo ", clocks[seat_].moves_to_go);
}

void UciProtocol::your_turn() {
  const std::vector<Game::Played>& played = rules_.game().played();
  for (; plies_told_ < played.size(); ++plies_told_) {
    position_ += plies_told_ == 0 ? " moves " : " ";
    position_ +=
        coordinates_of(played[plies_told_].before, played[plies_told_].ply, rules_.is_chess960());
  }
  out_.write(position_);
  // A transcript has no handshake, and does not know the clocks or the entrant's own limits.
  const bool needs_limit = stage_ == Stage::ready && !limits_.any() && clock_words_.empty();
  out_.write("\ngo" + limits_.go_words() + clock_words_ + (needs_limit ? " movetime 100\n" : "\n"));
  report_ = {};
}

std::optional<sdk::Move> UciProtocol::read(sdk::Input& input) {
  while (auto line = input.line()) {
    const std::string_view word = take_word(*line);
    if (word == "bestmove") return take_move(take_word(*line));
    if (word == "info") report_.add(*line);
    input.commit();
  }
  return std::nullopt;
}

sdk::Move UciProtocol::take_move(std::string_view text) {
  const Game& game = rules_.game();
  const auto index = parse_coordinates(game.position(), game.legal(), text, rules_.is_chess960());
  if (!index) {
    throw sdk::Illegal("bestmove " + quote(text) + " is not a legal move in " +
                       fen_of(game.position()));
  }
  if (report_.score && !report_.score->is_mate()) score_.add(report_.score->value());
  if (report_.depth) depth_.add(static_cast<double>(*report_.depth));
  if (report_.nodes) nodes_.add(static_cast<double>(*report_.nodes));
  return report_.choice_of(*index).packed();
}

std::string UciProtocol::spell(sdk::Move move) const {
  const std::string info = SearchReport::words_for(Choice::unpacked(move));
  return (info.empty() ? "" : "info" + info + '\n') + "bestmove " +
         coordinates_of(rules_.game().position(), rules_.ply_of(move), rules_.is_chess960()) + '\n';
}

void UciProtocol::metrics(const sdk::Meter& meter) const {
  const auto record = [&](const char* name, const Mean& mean) {
    if (mean.count > 0) meter.record(name, mean.sum / mean.count);
  };
  record("score", score_);
  record("depth", depth_);
  record("nodes", nodes_);
}

}  // namespace tourney::chess
