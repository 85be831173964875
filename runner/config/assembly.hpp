// The steps that `run`, `match` and `judge` share in building a Tournament.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/config.hpp"
#include "config/game_table.hpp"
#include "roster/request.hpp"
#include "roster/venue.hpp"

namespace tourney {

// Checks the settings, in every variant, and the number of seats. `alone` asks for one seat if the
// game allows it.
Venue set_up_venue(const GameChoice& game, const Overrides& overrides, bool alone,
                   Inspector& inspector);

// A tournament of that game, with what the flags say of its seed, batch, rounds and limits.
Tournament begin_tournament(const GameChoice& game, const Venue& venue, const Overrides& overrides);

struct Lineup {
  std::vector<EntrantRequest> requests;
  std::string opponent;  // a name, or how a stored version was asked for
  Place opponent_place;
  std::optional<bool> swap_seats;
  Place swap_place;
  Place place;                   // of the whole
  bool may_meet_itself = false;  // else a version that is asked for twice is entered once
};

// Gives a tournament the contest's conditions, and its lineup the contest's opponent if it has
// none.
void apply_contest(Tournament& tournament, Lineup& lineup, const Venue& venue,
                   const JudgeRequest& request);

// Makes and tries the entrants, settles the opponent and the swapping of seats, and checks that
// the format can be played.
void enter_lineup(Tournament& tournament, Lineup lineup, const Venue& venue,
                  const Overrides& overrides, Inspector& inspector);

}  // namespace tourney
