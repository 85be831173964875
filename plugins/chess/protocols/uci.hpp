// The Universal Chess Interface. As UCI asks, it ignores every line that it does not know.
#pragma once

#include "../rules.hpp"
#include "engine_options.hpp"
#include "search_report.hpp"

namespace tourney::chess {

class UciProtocol {
 public:
  static sdk::ProtocolInfo info() {
    return {"uci",
            "the Universal Chess Interface; an entrant's parameters are the engine's options"};
  }
  UciProtocol(const Rules& rules, const sdk::Line& line)
      : rules_(rules), out_(line.out), seat_(line.seat), limits_(rules.search_limits()) {}

  void params(const sdk::Values& params);
  void began();
  bool handshake(sdk::Input& input);
  void clocks(sdk::Clocks clocks);
  void your_turn();
  std::optional<sdk::Move> read(sdk::Input& input);
  std::string spell(sdk::Move move) const;
  void metrics(const sdk::Meter& meter) const;
  void goodbye() const { out_.line("quit"); }
  void finish(sdk::Input& /*rest*/) const {}

 private:
  enum class Stage : std::uint8_t { unstarted, awaiting_uciok, awaiting_readyok, ready };

  struct Mean {
    double sum = 0;
    double count = 0;

    void add(double value) {
      sum += value;
      ++count;
    }
  };

  void set_options() const;
  void start_game();
  sdk::Move take_move(std::string_view text);

  const Rules& rules_;
  sdk::Writer out_;
  unsigned seat_;
  SearchLimits limits_;
  std::vector<std::pair<std::string, std::string>> wanted_options_;
  EngineOptions options_;
  Stage stage_ = Stage::unstarted;

  std::string position_;  // the command, which grows with the game
  std::size_t plies_told_ = 0;
  std::string clock_words_;
  SearchReport report_;
  Mean score_;
  Mean depth_;
  Mean nodes_;
};

}  // namespace tourney::chess
