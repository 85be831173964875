// The protocol for a person who plays at a prompt. A score may follow a move, in UCI's words.
#pragma once

#include "../notation.hpp"
#include "../rules.hpp"
#include "search_report.hpp"

namespace tourney::chess {

class PersonProtocol {
 public:
  static sdk::ProtocolInfo info() {
    return {"person", "a person types moves such as Nf3 or g1f3", TOURNEY_FOR_PEOPLE};
  }
  PersonProtocol(const Rules& rules, const sdk::Line& line)
      : rules_(rules), out_(line.out), seat_(line.seat) {}

  void began() const {
    out_.line(seat_ == white ? "You are White, in capitals." : "You are Black, in small letters.");
  }
  void your_turn() const { out_.write(rules_.position_text().append(prompt)); }
  void moved(unsigned seat, sdk::Move /*move*/) const {
    const Game::Played& last = rules_.game().played().back();
    if (seat != seat_) out_.line(side_names[seat], "plays", san_of(last.before, last.ply));
  }
  std::optional<sdk::Move> read(sdk::Input& input) const {
    return sdk::read_patiently(input, out_, prompt, [&](std::string_view line) -> sdk::Move {
      const std::string_view move = take_word(line);
      SearchReport report;
      report.add(line);
      try {
        const Game& game = rules_.game();
        return report.choice_of(parse_san(game.position(), game.legal(), move)).packed();
      } catch (const BadNotation& mistake) {
        throw sdk::Illegal(mistake.what());
      }
    });
  }
  std::string spell(sdk::Move move) const {
    return rules_.move_text(seat_, move) + SearchReport::words_for(Choice::unpacked(move)) + "\n";
  }
  void ended() const { out_.write(rules_.position_text()); }
  void finish(sdk::Input& /*rest*/) const {}

 private:
  static constexpr std::string_view prompt = "your move, such as Nf3 or g1f3> ";

  const Rules& rules_;
  sdk::Writer out_;
  unsigned seat_;
};

}  // namespace tourney::chess
