// Writes a finished game as PGN.
#include "notation.hpp"
#include "rules.hpp"

namespace tourney::chess {
namespace {

std::string on_one_line(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' || byte == 127; }, ' ');
  return text;
}

std::string pgn_tag(const char* name, const std::string& value) {
  std::string line = std::string("[") + name + " \"";
  for (const char letter : on_one_line(value)) {
    if (letter == '"' || letter == '\\') line += '\\';
    line += letter;
  }
  return line + "\"]\n";
}

// PGN has no way to escape a brace.
std::string pgn_comment(std::string text) {
  std::ranges::replace(text, '{', '(');
  std::ranges::replace(text, '}', ')');
  return '{' + on_one_line(text) + '}';
}

// Such as "1.5" for 1500 with 3 places. `number` is not negative.
std::string decimal_text(std::int64_t number, std::size_t places) {
  std::string text = std::to_string(number);
  if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
  return text.insert(text.size() - places, ".");
}

std::string seconds_text(std::int64_t nanoseconds) {
  std::string text = decimal_text(nanoseconds, 9);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string time_control_text(const sdk::SeatRecord& seat) {
  if (seat.bank_ns == 0 && seat.increment_ns == 0) return "-";
  return (seat.moves == 0 ? "" : std::to_string(seat.moves) + '/') + seconds_text(seat.bank_ns) +
         (seat.increment_ns == 0 ? "" : '+' + seconds_text(seat.increment_ns));
}

std::string time_control_tags(const sdk::Record& record) {
  const std::string whites = time_control_text(*record.seats[white]);
  const std::string blacks = time_control_text(*record.seats[black]);
  if (whites == blacks) return pgn_tag("TimeControl", whites);
  return pgn_tag("WhiteTimeControl", whites) + pgn_tag("BlackTimeControl", blacks);
}

// Such as "+0.31/12" or "-M3/20", from the mover's side.
std::string score_text(Score score, unsigned depth) {
  return (score.value() < 0 ? "-" : "+") +
         (score.is_mate() ? 'M' + std::to_string(std::abs(score.moves_to_mate()))
                          : decimal_text(std::abs(score.value()), 2)) +
         '/' + std::to_string(depth);
}

const char* termination_by(std::string_view verdict) {
  if (verdict == "TLE") return "time forfeit";
  return verdict == "WA" ? "rules infraction" : "abandoned";
}

class Movetext {
 public:
  void add(const std::string& token) {
    constexpr std::size_t width = 79;
    const bool fits = text_.size() - line_start_ + 1 + token.size() <= width;
    if (!text_.empty()) text_ += fits ? ' ' : '\n';
    if (!fits) line_start_ = text_.size();
    text_ += token;
  }

  void add_move(const Game::Played& played, bool is_from_book) {
    const std::string number = std::to_string(played.before.move_number);
    const bool follows_move = !text_.empty() && text_.back() != '}';
    const std::string label = played.before.turn == white ? number + ". "
                              : follows_move              ? ""
                                                          : number + "... ";
    // Some readers lose a game's remaining moves if a comment starts a line.
    std::string comment = is_from_book ? " {book}" : "";
    if (const auto score = played.choice.score) {
      comment = ' ' + pgn_comment(score_text(*score, played.choice.depth));
    }
    add(label + san_of(played.before, played.ply) + comment);
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t line_start_ = 0;
};

}  // namespace

std::string Rules::export_round(std::string_view /*format*/, const sdk::Record& record) const {
  const std::optional<unsigned> losing_side = loser();
  const char* const outcome = !losing_side ? "1/2-1/2" : losing_side == white ? "0-1" : "1-0";
  std::string date = record.date;
  std::ranges::replace(date, '-', '.');
  std::string tags = pgn_tag("Event", record.event) + pgn_tag("Site", "?") +
                     pgn_tag("Date", date.empty() ? "????.??.??" : date) +
                     pgn_tag("Round", std::to_string(record.number)) +
                     pgn_tag("White", record.seats[white]->name) +
                     pgn_tag("Black", record.seats[black]->name) + pgn_tag("Result", outcome);
  if (is_chess960_) tags += pgn_tag("Variant", "Chess960");
  if (is_chess960_ || !is_standard_start(game_.first_position())) {
    tags += pgn_tag("SetUp", "1") + pgn_tag("FEN", fen_of(game_.first_position()));
  }
  const sdk::SeatRecord& on_move = *record.seats[game_.position().turn];
  const bool is_forfeit = ending_ == Ending::forfeit;
  tags += time_control_tags(record) + pgn_tag("PlyCount", std::to_string(game_.played().size())) +
          pgn_tag("Termination", is_forfeit         ? termination_by(on_move.verdict)
                                 : is_adjudicated() ? "adjudication"
                                                    : "normal");
  Movetext moves;
  for (std::size_t ply = 0; ply < game_.played().size(); ++ply) {
    moves.add_move(game_.played()[ply], ply < opening_plies_);
  }
  moves.add(pgn_comment(ending_text() + (is_forfeit ? std::string(": ") + on_move.reason : "")));
  moves.add(outcome);
  return tags + '\n' + moves.text() + "\n\n";
}

}  // namespace tourney::chess
