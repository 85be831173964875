// Hill, a game for the tests of tuning. Each seat names a height, and scores that plus some luck.
// The height of the strategy `climber` depends on its parameters, and has a known top.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <tourney/plugin.hpp>

namespace {

namespace sdk = tourney::sdk;

constexpr int units_per_point = 1000;
constexpr int top = 100 * units_per_point;

struct HillView {
  std::uint32_t seat = 0;
};

class Hill {
 public:
  static sdk::GameInfo info() {
    return {"hill",
            "name a height",
            1,
            1,
            3,
            TOURNEY_HIGH_SCORE,
            {sdk::real("luck", "20", 0, 1000, "the most that chance adds"),
             sdk::integer("cases", "0", 0, 1000, "the length of its list of cases")}};
  }
  explicit Hill(const sdk::Setup& setup)
      : seats_(setup.seats),
        luck_(setup.settings.real("luck")),
        cases_(setup.settings.integer("cases")) {}

  static unsigned move_bits() { return 17; }
  std::uint64_t listed_cases() const { return cases_; }
  sdk::Turn begin(const sdk::Round& round) {
    seed_ = round.seed;
    scores_ = {};
    return sdk::turn_of(0);
  }
  const HillView& view(unsigned seat) { return view_ = {seat}; }
  sdk::Turn play(unsigned seat, sdk::Move move) {
    if (move > top) throw sdk::Illegal("the hill is not so high");
    const double chance = sdk::Random(seed_ ^ (4 * move + seat)).below(top) / double{top};
    scores_.at(seat) = static_cast<double>(move) / units_per_point + luck_ * chance;
    return forfeit(seat);
  }
  sdk::Turn forfeit(unsigned seat) const {
    return seat + 1 < seats_ ? sdk::turn_of(seat + 1) : sdk::over;
  }
  void result(sdk::Result& result) const { std::ranges::copy(scores_, result.score); }

 private:
  unsigned seats_;
  double luck_;
  std::uint64_t cases_;
  std::uint64_t seed_ = 0;
  HillView view_;
  std::array<double, 3> scores_{};
};

struct HeightProtocol {
  static sdk::ProtocolInfo info() { return {"lines", "reads `go`, and prints a height"}; }
  HeightProtocol(const Hill& /*game*/, const sdk::Line& line) : out(line.out) {}

  void your_turn() const { out.line("go"); }
  static std::optional<sdk::Move> read(sdk::Input& input) {
    const auto height = input.integer();
    return height ? std::optional<sdk::Move>(*height) : std::nullopt;
  }
  static std::string spell(sdk::Move move) { return std::to_string(move) + "\n"; }

  sdk::Writer out;
};

class Climber {
 public:
  using View = HillView;
  static sdk::StrategyInfo info() {
    return {"climber",
            "hill",
            "at its best with its default parameters",
            1,
            {sdk::real("x", "0.7", -10, 10, ""), sdk::integer("steps", "6", 0, 100, ""),
             sdk::choice("gear", "rope", "none rope axe", ""), sdk::real("rate", "0.01", 0, 1, ""),
             sdk::real("idle", "0", 0, 1, "it changes nothing"),
             sdk::real("edge", "10", -10, 10, "with an x above this, it crashes")}};
  }
  explicit Climber(const sdk::Setup& setup)
      : crashes_(setup.params.real("x") > setup.params.real("edge")) {
    const sdk::Values& params = setup.params;
    const double loss =
        40 * std::pow(params.real("x") - 0.7, 2) + 0.4 * std::pow(params.real("steps") - 6, 2) +
        std::pow(std::log10(params.real("rate")) + 2, 2) + (params.text("gear") == "rope" ? 0 : 3);
    height_ = static_cast<sdk::Move>(std::max(0.0, top - loss * units_per_point));
  }

  sdk::Move choose(const View& /*view*/) const {
    if (crashes_) std::abort();
    return height_;
  }

 private:
  bool crashes_;
  sdk::Move height_ = 0;
};

}  // namespace

TOURNEY_GAME(game<Hill, HeightProtocol>(), strategy<Climber>())
