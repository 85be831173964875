// `judge`, `match` and the others: a Tournament, a game or an entrant from a command's words.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "config/assembly.hpp"
#include "config/config.hpp"
#include "config/entrant_word.hpp"
#include "config/small_tables.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "external/convention.hpp"
#include "roster/recipe.hpp"
#include "roster/roster.hpp"

namespace tourney {
namespace {

// An SPRT between close hypotheses needs far more rounds than it takes to find a clear winner.
constexpr std::uint64_t match_budget = 10'000;
constexpr std::uint64_t sprt_budget = 200'000;

std::string params_suffix(const EntrantRequest& request) {
  std::vector<std::string> parts;
  for (const auto& [key, given] : request.variants[0].params) {
    parts.push_back(key + "=" + to_text(given.value));
  }
  return parts.empty() ? "" : "[" + printable_line(join(parts, ",")) + "]";
}

// Entrants of one name are told apart by their words, by their parameters, or else by a number.
// A stored version keeps its name, unless it meets itself.
void name_apart(std::vector<EntrantRequest>& requests, const std::vector<std::string>& words) {
  const std::vector<std::string> plain = names_in(requests);
  std::set<std::pair<std::string, std::optional<std::int64_t>>> taken;
  for (std::size_t at = 0; at < requests.size(); ++at) {
    EntrantRequest& request = requests[at];
    bool by_word = false;
    bool by_params = false;
    for (std::size_t other = 0; other < requests.size() && !request.stored; ++other) {
      if (plain[other] != plain[at] || requests[other].stored) continue;
      by_word = by_word || words[other] != words[at];
      by_params = by_params || params_suffix(requests[other]) != params_suffix(request);
    }
    if (by_word) {
      request.name =
          printable_line(words[at].substr(words[at].starts_with("./") ? 2 : 0, max_name_bytes));
    }
    if (by_params) request.name += params_suffix(request);
    const std::string base = request.name;
    for (int copy = 2; !taken.emplace(request.name, request.stored).second; ++copy) {
      request.name = fmt::format("{}#{}", base, copy);
      request.alias = request.name;
    }
  }
}

std::string match_name(const std::vector<EntrantRequest>& requests, bool has_opponent) {
  std::vector<std::string> names;
  names.reserve(requests.size());
  for (const auto& one : requests) names.push_back(one.stored ? one.alias : one.name);
  const std::string against = has_opponent ? " against " + names.back() : "";
  if (has_opponent) names.pop_back();
  std::string name = join(names, " vs ") + against;
  return name.size() <= max_name_bytes ? name : "match " + hash_of(name).substr(0, 8);
}

Entrant single_entrant(EntrantRequest request, const TableSpec& table, const GameInfo& info,
                       const Limits& limits, const Overrides& overrides, Inspector& inspector) {
  if (overrides.sandbox) request.sandbox = true;
  request.isolate = overrides.isolate;
  const Venue venue{info, {describe_venue_table(table, inspector)}};
  const std::vector<EntrantRequest> requests{std::move(request)};
  Candidate candidate =
      std::move(make_candidates(requests, venue, {limits, overrides.database}, inspector).at(0));
  try_candidate(candidate, venue, table.swapped, inspector);
  return std::move(candidate.entrant);
}

}  // namespace

Tournament judge_tournament(const JudgeRequest& request, const Overrides& overrides) {
  Inspector inspector;
  const GameChoice game = game_from_word(request.game, inspector);
  const Venue venue = set_up_venue(game, overrides, !game.spec.is_plugin(), inspector);
  Tournament tournament = begin_tournament(game, venue, overrides);
  Lineup lineup{{request_from_command(request.command)}};
  apply_entrant_flags(lineup.requests, overrides);
  tournament.name = "judge " + lineup.requests[0].name;
  apply_contest(tournament, lineup, venue, request);
  if (game.spec.kind == package_kind) tournament.judging->keep_going = true;
  enter_lineup(tournament, std::move(lineup), venue, overrides, inspector);
  return tournament;
}

Tournament match_tournament(const MatchRequest& request, const Overrides& overrides) {
  if (request.entrants.size() > max_entrants) {
    throw InputError("more than the limit of " + counted(max_entrants, "entrant"));
  }
  Inspector inspector;
  const GameChoice game = game_from_word(request.game, inspector);
  const Venue venue = set_up_venue(game, overrides, false, inspector);
  if (request.against && venue.seats() == 1) {
    refuse_at("--against", game.info.name + " is played alone, with no opponent");
  }
  std::vector<std::string> words = request.entrants;
  if (request.against) words.push_back(*request.against);
  Lineup lineup;
  for (const std::string& word : words) {
    lineup.requests.push_back(request_from_word(word, game.info, overrides.database));
  }
  apply_entrant_flags(lineup.requests, overrides);
  name_apart(lineup.requests, words);
  lineup.may_meet_itself = true;

  Tournament tournament = begin_tournament(game, venue, overrides);
  tournament.name = match_name(lineup.requests, request.against.has_value());
  tournament.format = request.against ? "gauntlet" : venue.seats() == 1 ? "solo" : "round-robin";
  tournament.stop = request.stop;
  tournament.rounds =
      overrides.rounds.value_or(request.stop.rule == StopRule::sprt ? sprt_budget : match_budget);
  if (request.against) {
    const EntrantRequest& last = lineup.requests.back();
    lineup.opponent = last.stored ? last.alias : last.name;
  }
  enter_lineup(tournament, std::move(lineup), venue, overrides, inspector);
  return tournament;
}

ResolvedGame resolve_game(const std::string& word, const Overrides& overrides) {
  Inspector inspector;
  const GameChoice game = game_from_word(word, inspector);
  const Venue venue = set_up_venue(game, overrides, false, inspector);
  const VenueTable& first = venue.tables.front();
  return {first.spec, game.info, first.info, layered(game.limits, limits_from_flags(overrides))};
}

Entrant resolve_entrant(const std::string& word, const ResolvedGame& game,
                        const Overrides& overrides) {
  std::vector<EntrantRequest> requests{request_from_word(word, game.info, overrides.database)};
  apply_entrant_flags(requests, overrides);
  Inspector inspector;
  return single_entrant(requests[0], game.table, game.info, game.limits, overrides, inspector);
}

Entrant restore_entrant(std::int64_t version_id, const TableSpec& table, const Limits& limits,
                        const Overrides& overrides) {
  Inspector inspector;
  return single_entrant({.stored = version_id}, table, inspector.describe_game(table.game), limits,
                        overrides, inspector);
}

}  // namespace tourney
