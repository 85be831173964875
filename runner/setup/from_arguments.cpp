// Builds a Tournament, a game or an entrant from a command's arguments.
#include <fmt/format.h>

#include <set>

#include "config/entrant_table.hpp"
#include "core/hash.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"
#include "engine/tournament_run.hpp"
#include "external/referee_kind.hpp"
#include "roster/roster.hpp"
#include "setup/entrant_arguments.hpp"
#include "setup/from_config.hpp"
#include "setup/package_programs.hpp"
#include "setup/tournament_builder.hpp"

namespace tourney::setup {
namespace {

using config::EntrantRequest;

// An SPRT between close hypotheses needs far more rounds than it takes to find a clear winner.
constexpr std::uint64_t match_budget = 10'000;
constexpr std::uint64_t sprt_budget = 200'000;

std::string params_suffix(const EntrantRequest& request) {
  Strings parts;
  for (const auto& [key, given] : request.variants[0].params) {
    parts.push_back(key + "=" + to_text(given.value));
  }
  return parts.empty() ? "" : "[" + printable_line(join(parts, ",")) + "]";
}

// Entrants with the same name get their argument as a name, their parameters, or else a number.
// A stored version keeps its name, unless it meets itself.
void make_names_unique(std::vector<EntrantRequest>& requests, const Strings& arguments) {
  const Strings original_names = names_in(requests);
  std::set<std::pair<std::string, std::optional<std::int64_t>>> taken;
  for (std::size_t at = 0; at < requests.size(); ++at) {
    EntrantRequest& request = requests[at];
    if (request.is_named) {
      if (std::ranges::count(original_names, request.name) == 1) continue;
      throw InputError("two entrants have the name " + in_quotes(request.name));
    }
    bool by_argument = false;
    bool by_params = false;
    for (std::size_t other = 0; other < requests.size() && !request.stored_version; ++other) {
      if (original_names[other] != original_names[at] || requests[other].stored_version) continue;
      by_argument = by_argument || arguments[other] != arguments[at];
      by_params = by_params || params_suffix(requests[other]) != params_suffix(request);
    }
    if (by_argument) {
      request.name = printable_line(
          arguments[at].substr(arguments[at].starts_with("./") ? 2 : 0, config::max_name_bytes));
    }
    if (by_params) request.name += params_suffix(request);
    const std::string base = request.name;
    for (int copy = 2; !taken.emplace(request.name, request.stored_version).second; ++copy) {
      request.name = fmt::format("{}#{}", base, copy);
      request.alias = request.name;
    }
  }
}

const std::string& typed_name(const EntrantRequest& request) {
  return request.stored_version ? request.alias : request.name;
}

std::string match_name(const std::vector<EntrantRequest>& requests, const Strings& opponents) {
  Strings names = transformed(requests, typed_name);
  names.resize(names.size() - opponents.size());
  const std::string name =
      join(names, " vs ") + (opponents.empty() ? "" : " against " + join(opponents));
  return name.size() <= config::max_name_bytes ? name : "match " + hash_of(name).substr(0, 8);
}

// If the game is given as a config with something to tune, its entrants can be named too.
std::vector<EntrantRequest> entrants_of_tuning_config(const std::string& game_argument,
                                                      const std::string& game,
                                                      const Overrides& overrides) {
  if (!lower_case(game_argument).ends_with(".toml")) return {};
  const config::Document document = config::read_document(game_argument);
  if (!config::has_tunables(document)) return {};
  return read_entrants(document, overrides.database, game);
}

Entrant single_entrant(EntrantRequest request, const GameSetup& setup, const GameInfo& info,
                       const Limits& limits, const Overrides& overrides,
                       worker::WorkerClient& client) {
  if (overrides.sandbox) request.sandbox = true;
  request.isolate = overrides.isolate;
  request.includes = included_folders(setup.game);
  const roster::GameVariants variants{info, {roster::describe_variant(setup, client)}};
  const std::vector<EntrantRequest> requests{std::move(request)};
  roster::ResolvedEntrant resolved = std::move(
      roster::resolve_entrants(requests, variants, {limits, overrides.database}, client).at(0));
  roster::check_entrant_starts(resolved, variants, setup.swapped,
                               engine::secret_files(overrides.database, {}), client);
  return std::move(resolved.entrant);
}

}  // namespace

Tournament tournament_for_judge(const JudgeRequest& request, const Overrides& overrides) {
  TournamentBuilder builder{overrides};
  builder.game = load_game(request.game, builder.client);
  builder.check_variants(!builder.game.spec.is_plugin());
  builder.start_tournament();
  builder.lineup.requests = {request_from_command(request.command)};
  apply_entrant_flags(builder.lineup.requests, overrides);
  builder.tournament.name = "judge " + builder.lineup.requests[0].name;
  builder.apply_contest(request);
  // Each case adds to the result in a package, and in a contest with scores.
  const GameSpec& game = builder.game.spec;
  if (external::is_package_game(game) ||
      (!game.is_plugin() && builder.game.info.payoff != Payoff::ranks)) {
    builder.tournament.judging->keep_going = true;
  }
  return builder.finish();
}

Tournament tournament_for_match(const MatchRequest& request, const Overrides& overrides) {
  config::check_entrant_count(request.entrants.size(), "");
  TournamentBuilder builder{overrides};
  builder.game = load_game(request.game, builder.client);
  builder.check_variants(false);
  const bool is_solo = builder.variants.seats() == 1;
  const Strings against = split_pool(request.against);
  if (!against.empty() && is_solo) {
    refuse_at("--against", builder.game.info.name + " is played alone, with no opponent");
  }
  Strings arguments = request.entrants;
  arguments.insert(arguments.end(), against.begin(), against.end());
  Lineup& lineup = builder.lineup;
  const auto in_config = entrants_of_tuning_config(request.game, builder.game.info.name, overrides);
  for (const std::string& argument : arguments) {
    const auto named = std::ranges::find(in_config, argument, &EntrantRequest::name);
    lineup.requests.push_back(
        named != in_config.end() && named->variants.size() == 1
            ? *named
            : request_from_argument(argument, builder.game.info, overrides.database));
  }
  apply_entrant_flags(lineup.requests, overrides);
  make_names_unique(lineup.requests, arguments);
  lineup.may_meet_itself = true;
  for (std::size_t at = request.entrants.size(); at < arguments.size(); ++at) {
    lineup.opponents.push_back(typed_name(lineup.requests[at]));
  }

  builder.start_tournament();
  Tournament& tournament = builder.tournament;
  tournament.name = match_name(lineup.requests, lineup.opponents);
  tournament.format = !against.empty() ? "gauntlet" : is_solo ? "solo" : "round-robin";
  tournament.stop = request.stop;
  tournament.rounds =
      overrides.rounds.value_or(request.stop.rule == StopRule::sprt ? sprt_budget : match_budget);
  // After its last case, a list only starts again.
  if (tournament.listed_cases && !overrides.rounds && is_solo)
    tournament.rounds = std::min(tournament.rounds, *tournament.listed_cases);
  return builder.finish();
}

ResolvedGame resolve_game(const std::string& argument, const Overrides& overrides) {
  TournamentBuilder builder{overrides};
  builder.game = load_game(argument, builder.client);
  builder.check_variants(false);
  const roster::GameVariant& first = builder.variants.variants.front();
  return {first.setup, builder.game.info, first.info,
          override_limits(builder.game.limits, limits_from_flags(overrides))};
}

Entrant resolve_entrant(const std::string& argument, const ResolvedGame& game,
                        const Overrides& overrides) {
  std::vector<EntrantRequest> requests{
      request_from_argument(argument, game.info, overrides.database)};
  apply_entrant_flags(requests, overrides);
  worker::WorkerClient client;
  return single_entrant(requests[0], game.setup, game.info, game.limits, overrides, client);
}

Entrant restore_entrant(std::int64_t version_id, const GameSetup& setup, const Limits& limits,
                        const Overrides& overrides, worker::WorkerClient& client) {
  return single_entrant({.stored_version = version_id}, setup, client.describe_game(setup.game),
                        limits, overrides, client);
}

}  // namespace tourney::setup
