#include "client.hpp"

#include <algorithm>
#include <cstdio>

#include "field.hpp"
#include "linked_player.hpp"
#include "referee_link.hpp"

namespace tourney::knockout {
namespace {

class Client {
 public:
  Client(RefereeLink& link, const char* strategy, int n)
      : link_(link), field_(n), player_(strategy, n) {}

  // Both return whether another round may follow.
  bool play_contest_round() {
    field_.reset();
    player_.begin(0);
    for (;;) {
      // The protocol wants a line even from a player that has no move.
      const sdk::Move move = field_.view().moves == 0 ? 0 : player_.choose(field_.bytes());
      RefereeLink::send(move);
      const std::string_view word = link_.word();
      if (word == "win") return true;
      if (word == "lose" || word.empty()) return false;
      if (word != "move") throw RefereeLink::unexpected(word, "move, win or lose");
      follow(move);
      follow(std::find(directions.begin(), directions.end(), link_.hex()) - directions.begin());
    }
  }

  bool play_duel_round() {
    unsigned ply = 0;
    for (;;) {
      const std::string_view word = link_.word();
      if (word == "turn") {
        const int me = cell();
        field_.place(me, cell(), ply);
        RefereeLink::send(player_.choose(field_.bytes()));
        ply += 2;
      } else if (word == "destroyed") {
        field_.block(cell());
        ++ply;
      } else if (word == "round") {
        field_.reset();
        player_.begin(link_.number());
      } else if (word == "win" || word == "lose" || word.empty()) {
        return !word.empty();
      } else {
        throw RefereeLink::unexpected(word, "round, destroyed, turn, win or lose");
      }
    }
  }

 private:
  void follow(sdk::Move move) {
    if (!field_.view().legal(move)) throw std::runtime_error("the referee allowed an illegal move");
    field_.advance(move);
  }

  int cell() {
    const Hex hex = link_.hex();
    if (!field_.view().on_field(hex)) throw std::runtime_error("read a cell that is off the field");
    return field_.view().index_of(hex);
  }

  RefereeLink& link_;
  Field field_;
  LinkedPlayer player_;
};

}  // namespace

int run_client(const char* name) {
  try {
    RefereeLink link;
    const std::string_view first = link.word();
    const bool duel = first == "duel";
    const int rounds = duel ? link.number() : RefereeLink::number_in(first);
    Client client(link, name, link.number());
    for (int round = 0; round < rounds; ++round) {
      if (!(duel ? client.play_duel_round() : client.play_contest_round())) break;
    }
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "knockout client: %s\n", failure.what());
    return 1;
  }
}

}  // namespace tourney::knockout
