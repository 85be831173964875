#include "rules.hpp"

#include "notation.hpp"

namespace tourney::chess {

sdk::GameInfo Rules::info() {
  using sdk::integer;
  return {
      .name = game_name,
      .summary = "chess and Chess960, for UCI engines",
      .settings =
          {sdk::boolean("chess960", "false", "play Chess960 (Fischer Random)"),
           sdk::file("openings", "an EPD or PGN file; each opening is played with both colours"),
           sdk::choice("order", "random", "random sequential", "how a case picks its opening"),
           integer("book_plies", "1000", 0, 1000, "the most plies to take from a PGN opening"),
           integer("random_plies", "0", 0, 100, "random plies to add to each opening"),
           integer("nodes", nullptr, 0, SearchLimits::largest, "an engine's nodes for each move"),
           integer("depth", nullptr, 0, SearchLimits::largest, "an engine's depth for each move"),
           integer("movetime", nullptr, 0, SearchLimits::largest,
                   "an engine's milliseconds for each move; 100 if it has no other limit or clock"),
           integer("draw_score", nullptr, 0, 30'000,
                   "a draw when both scores stay within so many centipawns of 0"),
           integer("draw_moves", nullptr, 1, 1000, "for so many moves in a row (1)"),
           integer("draw_after", nullptr, 0, 10'000, "but not before the end of this move (0)"),
           integer("resign_score", nullptr, 0, 30'000,
                   "a player loses when its score stays so many centipawns below 0"),
           integer("resign_moves", nullptr, 1, 1000, "for so many moves in a row (1)"),
           sdk::boolean("resign_two_sided", nullptr, "the other's score must be as large (false)"),
           integer("max_moves", nullptr, 1, 10'000, "a draw after so many moves past the opening")},
      .export_formats = {"pgn"}};
}

Rules::Rules(const sdk::Setup& setup)
    : is_chess960_(setup.settings.boolean("chess960")),
      search_limits_(setup.settings),
      openings_(setup.settings),
      adjudicator_(setup.settings) {}

sdk::Turn Rules::begin(const sdk::Round& round) {
  openings_.set_up(round, game_);
  opening_plies_ = game_.played().size();
  adjudicator_.start();
  ending_ = Ending::none;
  return sdk::turn_of(game_.position().turn);
}

const View& Rules::view(unsigned /*seat*/) {
  view_.position = game_.position();
  // A list's unused part holds moves of earlier positions, which must not show.
  view_.moves = LegalMoves();
  view_.moves.list(view_.position);
  view_.plies = game_.played().size() - opening_plies_;
  return view_;
}

Ply Rules::ply_of(sdk::Move move) const {
  const unsigned index = Choice::unpacked(move).index;
  if (index < game_.legal().size()) return game_.legal()[index];
  throw sdk::Illegal("the legal moves are 0 to " + std::to_string(game_.legal().size() - 1) +
                     ", not " + std::to_string(index));
}

sdk::Turn Rules::play(unsigned /*seat*/, sdk::Move move) {
  ply_of(move);
  const Choice choice = Choice::unpacked(move);
  game_.play(choice);
  ending_ = game_.ending();
  if (ending_ == Ending::none) ending_ = adjudicator_.judge(game_.position(), choice.score);
  return ending_ == Ending::none ? sdk::turn_of(game_.position().turn) : sdk::over;
}

sdk::Turn Rules::forfeit(unsigned /*seat*/) {
  ending_ = Ending::forfeit;
  return sdk::over;
}

std::optional<unsigned> Rules::loser() const {
  const unsigned on_move = game_.position().turn;
  if (ending_ == Ending::checkmate || ending_ == Ending::forfeit) return on_move;
  if (ending_ == Ending::resignation) return on_move ^ 1U;
  return std::nullopt;
}

void Rules::result(sdk::Result& result) const {
  if (const auto side = loser()) result.place[*side] = 1;
}

bool Rules::is_adjudicated() const {
  return ending_ == Ending::resignation || ending_ == Ending::level_scores ||
         ending_ == Ending::move_limit;
}

void Rules::metrics(const sdk::Meter& meter) const {
  if (openings_.number() != 0) meter.record("opening", static_cast<double>(openings_.number()));
  if (adjudicator_.is_on()) meter.record("adjudicated", is_adjudicated() ? 1 : 0);
}

std::string Rules::move_text(unsigned /*seat*/, sdk::Move move) const {
  return san_of(game_.position(), ply_of(move));
}

std::string Rules::ending_text() const {
  const std::string side = side_names[loser().value_or(white)];
  switch (ending_) {
    case Ending::checkmate:
      return side + " is checkmated";
    case Ending::stalemate:
      return "Draw by stalemate";
    case Ending::repetition:
      return "Draw by threefold repetition";
    case Ending::fifty_moves:
      return "Draw by the fifty-move rule";
    case Ending::insufficient_material:
      return "Draw by insufficient material";
    case Ending::resignation:
      return side + " loses by adjudication";
    case Ending::level_scores:
      return "Draw by adjudication";
    case Ending::move_limit:
      return "Draw by the limit on moves";
    case Ending::forfeit:
      return side + " forfeits";
    case Ending::none:
      break;
  }
  return "";
}

}  // namespace tourney::chess
