// Makes entrants of requests: finds, hashes, builds and checks each.
#pragma once

#include <string>
#include <vector>

#include "core/entrant.hpp"
#include "roster/request.hpp"
#include "roster/venue.hpp"

namespace tourney {

struct RosterTerms {
  Limits limits;  // the tournament's
  std::string database;
  std::string config_path;
};

// An entrant, and which request it came from.
struct Candidate {
  Entrant entrant;
  const EntrantRequest* request = nullptr;
};

// One for each variant of each request, in order. What a request's `pardon` covers becomes the
// entrant's `failure`; anything else is an InputError that names the entrant and its place.
std::vector<Candidate> make_candidates(const std::vector<EntrantRequest>& written,
                                       const Venue& venue, const RosterTerms& terms,
                                       Inspector& inspector);

// Starts it once, at the table where it will play.
void try_candidate(Candidate& candidate, const Venue& venue, bool swapped, Inspector& inspector);

}  // namespace tourney
