#include "pgn_reader.hpp"

#include "../notation.hpp"

namespace tourney::chess {
namespace {

bool has_the_rules_of_chess(std::string_view variant) {
  const std::string name = lower_case(trimmed(variant));
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  return name.empty() || name == "chess" || name == "frc" || name == "dfrc" || has("standard") ||
         has("normal") || has("position") || has("960") || has("fischer");
}

class PgnGameReader {
 public:
  PgnGameReader(BookLines& lines, const BookOptions& options, Game& game)
      : lines_(lines), rest_(lines.rest), options_(options), game_(game) {}

  const char* read() {
    if (!skip_to_token()) return nullptr;
    const char* const start = rest_.data();
    static const Position standard = start_position();
    game_.start(standard);
    while (skip_to_token() && (rest_[0] == '[' ? read_tag() : read_movetext())) {
    }
    return start;
  }

 private:
  // Passes blanks, comments and variations. Returns false at the end of the book.
  bool skip_to_token() {
    std::size_t variation_line = 0;
    for (int depth = 0;;) {
      rest_ = trimmed(rest_);
      if (rest_.empty() || rest_[0] == ';' || rest_[0] == '%') {
        if (lines_.next()) continue;
        if (depth > 0) BookLines::refuse_at(variation_line, "this \"(\" is never closed");
        return false;
      }
      if (rest_[0] == '{') {
        skip_comment();
        continue;
      }
      if (rest_[0] == '(') {
        if (depth++ == 0) variation_line = lines_.number();
      } else if (depth == 0) {
        return true;
      } else if (rest_[0] == ')') {
        --depth;
      }
      rest_.remove_prefix(1);
    }
  }

  void skip_comment() {
    const std::size_t line = lines_.number();
    while (rest_.find('}') == std::string_view::npos) {
      if (!lines_.next() || rest_.starts_with("[Event \""))
        BookLines::refuse_at(line, "this \"{\" is never closed");
    }
    rest_.remove_prefix(rest_.find('}') + 1);
  }

  // This and `read_movetext` return false if the game has ended.
  bool read_tag() {
    std::string_view inside = trimmed(rest_.substr(1));
    const std::string name = lower_case(inside.substr(0, inside.find_first_of(" \t\"]")));
    // A game of tags alone may lack its result, and then ends where a tag comes again.
    if (has_movetext_ || std::ranges::count(tags_, name) != 0) return false;
    tags_.push_back(name);
    inside = trimmed(inside.substr(name.size()));
    // Writers often leave a quote inside the value unescaped, so only `"]` ends it.
    std::size_t end = 0;
    do {
      end = inside.starts_with('"') ? inside.find('"', end + 1) : std::string_view::npos;
      if (end == std::string_view::npos) throw BadNotation("expected a tag: [Name \"value\"]");
      rest_ = trimmed(inside.substr(end + 1));
    } while (!rest_.starts_with(']') || (inside[end - 1] == '\\' && rest_.size() > 1));
    rest_.remove_prefix(1);
    const std::string_view value = inside.substr(1, end - 1);
    if (name == "fen") game_.start(parse_fen(value, options_.chess960));
    if (name == "variant" && !has_the_rules_of_chess(value))
      throw BadNotation("the variant " + quote(value) + " is neither chess nor Chess960");
    return true;
  }

  bool read_movetext() {
    has_movetext_ = true;
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t{(;[$", 1));
    // Without tags and results, only the move number shows where the next game starts.
    if (word.starts_with("1.") && !word.starts_with("1..") && plies_ >= 2) return false;
    rest_.remove_prefix(word.size());
    if (word == "*" || word == "1-0" || word == "0-1" || word == "1/2-1/2" || word == "½-½") {
      return false;
    }
    const std::size_t number_end = word.find_first_not_of("0123456789.");
    const std::string_view move = word.substr(word.rfind('.', number_end) + 1);
    const bool is_annotation =
        move.find_first_not_of("0123456789$!?+-=/") == std::string_view::npos;
    if ((is_annotation && !move.starts_with("0-0")) || move == "e.p.") return true;
    if (plies_++ < options_.max_plies)
      game_.play({parse_san(game_.position(), game_.legal(), move)});
    return true;
  }

  BookLines& lines_;
  std::string_view& rest_;
  const BookOptions& options_;
  Game& game_;
  std::vector<std::string> tags_;
  bool has_movetext_ = false;
  std::size_t plies_ = 0;
};

}  // namespace

const char* read_pgn_game(BookLines& lines, const BookOptions& options, Game& game) {
  return PgnGameReader(lines, options, game).read();
}

}  // namespace tourney::chess
