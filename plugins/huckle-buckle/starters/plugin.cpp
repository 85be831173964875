// A Huckle Buckle seeker as a library. It guesses any cell that agrees with the answers so far.
#include <vector>

#include <tourney/games/huckle_buckle.hpp>
#include <tourney/plugin.hpp>

namespace hb = tourney::huckle_buckle;
namespace sdk = tourney::sdk;

class Mine {
 public:
  using View = hb::View;
  static sdk::StrategyInfo info() { return {.name = "mine", .game = hb::game_name}; }
  explicit Mine(const sdk::Setup& setup) : room_(hb::room_of(setup)) {
    hb::require_role(setup, "seeker");
  }

  void begin(const sdk::Round& round) {
    random_ = sdk::Random(round.seed);
    possible_.clear();
    for (int move = 0; move < room_.area(); ++move) possible_.push_back(room_.cell_of(move));
  }

  sdk::Move choose(const View& view) {
    if (view.guesses > 0) {
      std::erase_if(possible_, [&](hb::Cell cell) { return view.answer_for(cell) != view.answer; });
    }
    return room_.move_to(possible_[random_.below(possible_.size())]);
  }

 private:
  hb::Room room_;
  sdk::Random random_;
  std::vector<hb::Cell> possible_;
};

TOURNEY_STRATEGIES(strategy<Mine>())
