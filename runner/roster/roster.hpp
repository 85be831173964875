// Turns entrant requests into entrants: finds, hashes, builds and checks each.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "config/entrant_request.hpp"
#include "core/entrant.hpp"
#include "roster/game_variants.hpp"

namespace tourney::roster {

struct RosterContext {
  Limits limits;  // the tournament's
  std::string database;
  std::string config_path;
  bool is_quiet = false;  // it prints no advice, and does not announce builds
};

struct ResolvedEntrant {
  Entrant entrant;
  const config::EntrantRequest* request = nullptr;
  Strings origins = {};  // the user's files and folders that it was made from
  // Only for an entrant with parameters to tune. Returns it with other values, and looks at no
  // file. So it does not suit the parameters that are filled into a command or a build.
  std::function<Entrant(const config::ParamVariant&)> with_params = {};
};

// Returns one entrant for each variant of each request, in order. An error that the request's
// `failure_policy` tolerates becomes the entrant's `failure`. Any other is thrown as an InputError
// that names the entrant and its location.
std::vector<ResolvedEntrant> resolve_entrants(const std::vector<config::EntrantRequest>& written,
                                              const GameVariants& game,
                                              const RosterContext& context,
                                              worker::WorkerClient& client);

// Starts a program once, or a library once in each variant. Errors are handled as above.
// A sandboxed entrant cannot read the `hidden` files.
void check_entrant_starts(ResolvedEntrant& resolved, const GameVariants& game, bool swapped,
                          const Strings& hidden, worker::WorkerClient& client);

}  // namespace tourney::roster
