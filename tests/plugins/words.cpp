// A game for the tests of clocks, handshakes, files and exports. Two seats say a digit by turns,
// and the higher sum wins. Each round has a word from the file `words`, which begins the export.
#include <tourney/plugin.hpp>

#include <chrono>
#include <thread>

namespace {

namespace sdk = tourney::sdk;

class Rules {
 public:
  static sdk::GameInfo info() {
    return {.name = "words",
            .settings = {sdk::integer("plies", "6", 1, 1000, ""), sdk::file("words", "")},
            .export_formats = {"list"}};
  }
  explicit Rules(const sdk::Setup& setup) : plies_(setup.settings.integer("plies")) {}

  void load(std::string_view /*setting*/, std::string_view bytes) {
    sdk::Input input(bytes, TOURNEY_CLOSED);
    while (const auto line = input.line()) {
      if (line->empty()) throw sdk::Illegal("line " + std::to_string(list_.size() + 1) + ": empty");
      list_.emplace_back(*line);
    }
  }
  std::string excerpt(const sdk::Round& round) const {
    return list_.at(round.case_index % list_.size());
  }
  void restore(std::string_view excerpt) {
    if (excerpt.empty()) throw sdk::Illegal("it has no word");
    word_ = excerpt;
  }

  static unsigned move_bits() { return 3; }
  sdk::Turn begin(const sdk::Round&) {
    sums_ = {};
    said_.clear();
    return sdk::turn_of(0);
  }
  const std::array<int, 2>& view(unsigned /*seat*/) const { return sums_; }
  sdk::Turn play(unsigned seat, sdk::Move move) {
    sums_.at(seat) += static_cast<int>(move);
    said_ += std::to_string(move);
    return said_.size() == plies_ ? sdk::over : sdk::turn_of(1 - seat);
  }
  static sdk::Turn forfeit(unsigned /*seat*/) { return sdk::over; }
  void result(sdk::Result& result) const {
    for (unsigned seat = 0; seat < 2; ++seat) result.place[seat] = -sums_.at(seat);
  }

  std::string position_text() const { return word_ + " " + said_ + "\n"; }
  std::string export_round(std::string_view /*format*/, const sdk::Record& record) const {
    std::string text = word_ + " " + said_ + " " + record.event + " " + record.date + " #" +
                       std::to_string(record.number);
    for (const auto* const* seat = record.seats; *seat != nullptr; ++seat) {
      text += std::string(" | ") + (*seat)->name + " " + (*seat)->verdict + " " + (*seat)->reason +
              " " + std::to_string((*seat)->bank_ns);
    }
    return text + "\n";
  }

 private:
  std::size_t plies_;
  std::vector<std::string> list_;
  std::string word_ = "none";
  std::array<int, 2> sums_{};
  std::string said_;
};

// "set NAME VALUE" for each parameter, "ready?" before each round, then "go" and the clocks.
class Protocol {
 public:
  static sdk::ProtocolInfo info() { return {"asks"}; }
  Protocol(const Rules&, const sdk::Line& line) : out_(line.out) {}

  void params(const sdk::Values& values) const {
    if (values.has("forbidden")) throw sdk::Illegal("it has a forbidden parameter");
    for (const auto& value : values.all()) out_.line("set", value.name, value.text);
  }
  void began() {
    out_.line("ready?");
    answers_ = 0;
  }
  static bool handshake(sdk::Input& input) {
    const auto line = input.line();
    if (line && *line != "ready") throw sdk::Illegal("it said " + sdk::Input::quote(*line));
    return line.has_value();
  }
  void clocks(sdk::Clocks clocks) {
    for (const sdk::SeatClock& clock : clocks) {
      for (const std::int64_t number : {clock.left_ns / 1'000'000, clock.increment_ns / 1'000'000,
                                        std::int64_t{clock.moves_to_go}}) {
        clocks_ += " " + std::to_string(number);
      }
    }
  }
  void your_turn() {
    out_.line("go" + clocks_);
    clocks_.clear();
  }
  std::optional<sdk::Move> read(sdk::Input& input) {
    const auto line = input.line();
    if (!line) return std::nullopt;
    if (line->size() != 1) throw sdk::Illegal("that is no digit");
    ++answers_;
    return line->front() - '0';
  }
  static std::string spell(sdk::Move move) { return std::to_string(move) + "\n"; }
  void metrics(const sdk::Meter& meter) const { meter.record("answers", answers_); }
  void goodbye() const { out_.line("bye"); }

 private:
  sdk::Writer out_;
  std::string clocks_;
  int answers_ = 0;
};

class Napper {
 public:
  using View = std::array<int, 2>;
  static sdk::StrategyInfo info() {
    return {.name = "napper", .game = "words", .params = {sdk::integer("ms", "0", 0, 9999, "")}};
  }
  explicit Napper(const sdk::Setup& setup) : nap_(setup.params.integer("ms")) {}

  void clocks(sdk::Clocks clocks) { told_.assign(clocks.begin(), clocks.end()); }
  sdk::Move choose(const View&) const {
    std::this_thread::sleep_for(nap_);
    return 1;
  }
  void metrics(const sdk::Meter& meter) const {
    for (std::size_t seat = 0; seat < told_.size(); ++seat) {
      if (told_[seat].is_timed == 0) continue;
      meter.record(("left" + std::to_string(seat)).c_str(), 1e-6 * told_[seat].left_ns);
    }
  }

 private:
  std::chrono::milliseconds nap_;
  std::vector<sdk::SeatClock> told_;
};

}  // namespace

TOURNEY_GAME(game<Rules, Protocol>(), strategy<Napper>())
