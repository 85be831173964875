#include "setup/tournament_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "config/sweep.hpp"
#include "core/log.hpp"
#include "core/parsing.hpp"
#include "core/records.hpp"
#include "core/text.hpp"
#include "db/stored_types.hpp"
#include "engine/tournament_run.hpp"
#include "external/referee_kind.hpp"
#include "roster/roster.hpp"
#include "schedule/format.hpp"
#include "schedule/verdict_plan.hpp"
#include "setup/case_selection.hpp"
#include "setup/package_programs.hpp"
#include "setup/package_time_limit.hpp"
#include "setup/referee_game.hpp"

namespace tourney::setup {
namespace {

// A large batch saves starts of programs. But rounds are stored, and shared among the jobs, only in
// whole batches, so slow rounds need small ones.
std::uint32_t default_batch_size(const Tournament& tournament, const roster::GameVariants& game) {
  // An executable referee starts afresh for each round, so a larger batch would save nothing.
  if (!tournament.game.is_plugin()) return 1;
  std::uint32_t size = Tournament{}.batch_size;
  if (const auto& clock = tournament.limits.time_control) {
    constexpr Duration time_for_each_process = std::chrono::seconds(2);
    constexpr int usual_moves = 50;
    const Duration round =
        clock->bank + std::min(clock->increment, time_for_each_process) * usual_moves;
    return std::clamp<std::int64_t>(time_for_each_process / round, 1, size);
  }
  for (const roster::GameVariant& variant : game.variants) {
    if (variant.info.batch_limit != 0) size = std::min(size, variant.info.batch_limit);
  }
  return size;
}

std::optional<std::uint64_t> distinct_starts_of(const roster::GameVariants& game) {
  std::uint64_t starts = 0;
  for (const roster::GameVariant& variant : game.variants) {
    if (variant.info.distinct_starts == 0) return std::nullopt;
    starts += std::min<std::uint64_t>(variant.info.distinct_starts, max_rounds);
  }
  return starts;
}

using config::EntrantRequest;
using roster::ResolvedEntrant;

std::set<std::uint32_t> seats_from_flag(const std::string& text) {
  std::set<std::uint32_t> sizes;
  const std::string words = replaced(text, ",", " ");
  for (std::string_view rest = trimmed(words); !rest.empty() || sizes.empty();) {
    const std::uint32_t seats = number_in<std::uint32_t>(take_word(rest)).value_or(0);
    if (seats < 1 || seats > max_seats) {
      refuse_at("--seats",
                fmt::format("{} is not a whole number from 1 to {}, or a list such as 2,3,4",
                            in_quotes(text), max_seats));
    }
    sizes.insert(seats);
  }
  return sizes;
}

std::set<std::uint32_t> table_sizes(const LoadedGame& game, const Overrides& overrides,
                                    bool prefer_one_seat) {
  const GameInfo& info = game.info;
  if (!overrides.seats && !game.seats)
    return {std::clamp(prefer_one_seat ? 1U : 2U, info.min_seats, info.max_seats)};
  std::set<std::uint32_t> sizes;
  if (game.seats) {
    const bool is_list = game.seats->kind == config::Node::Kind::list && !game.seats->items.empty();
    for (const config::Node& node : is_list ? game.seats->items : std::vector{*game.seats})
      sizes.insert(node.integer(1, max_seats));
  }
  if (overrides.seats) sizes = seats_from_flag(*overrides.seats);
  const SourceLocation location = game.seats && !overrides.seats ? game.seats->location : "--seats";
  for (const std::uint32_t seats : sizes) {
    if (seats >= info.min_seats && seats <= info.max_seats) continue;
    const std::string from =
        info.min_seats < info.max_seats ? fmt::format("{} to ", info.min_seats) : "";
    refuse_at(location, fmt::format("{} has {}{}, not {}", info.name, from,
                                    plural(info.max_seats, "seat"), seats));
  }
  if (sizes.size() > 1 && sizes.contains(1))
    refuse_at(location, "one seat cannot be mixed with larger tables");
  return sizes;
}

// Names must be unique, except those of stored versions.
void check_names(const std::vector<EntrantRequest>& requests) {
  std::map<std::string, const EntrantRequest*> owners;
  for (const EntrantRequest& request : requests) {
    for (const config::ParamVariant& variant : request.variants) {
      const std::string name = request.name + variant.suffix;
      if (request.stored_version || owners.emplace(name, &request).second) continue;
      refuse_at(request.location, fmt::format("two entrants have the name {}; the other is at {}",
                                              in_quotes(name), owners[name]->location));
    }
  }
}

// This runs before the builds, so it also counts entrants that will fail to build.
void check_size(Tournament tournament, const Lineup& lineup) try {
  tournament.opponents.resize(lineup.opponents.size());
  std::size_t entrants = 0;
  for (const EntrantRequest& request : lineup.requests) entrants += request.variants.size();
  const std::uint64_t pairings = schedule::count_pairings(tournament, entrants);
  if (pairings <= std::uint64_t{db::max_pairing_id}) return;
  throw InputError(fmt::format(
      "this tournament has {} pairings in all its stages, and a database holds {}: enter fewer "
      "entrants or variants",
      with_commas(pairings), with_commas(db::max_pairing_id)));
} catch (const InputError& error) {
  refuse_at(lineup.location, error.what());
}

// The name by which `opponent` refers to this entrant.
const std::string& reference_name(const ResolvedEntrant& resolved) {
  return resolved.request->stored_version ? resolved.request->alias : resolved.entrant.name;
}

// A stored version may be identical to another entrant. Renames or removes the stored one.
void handle_repeated_versions(std::vector<ResolvedEntrant>& entrants, Lineup& lineup) {
  for (std::size_t at = entrants.size(); at-- > 0;) {
    ResolvedEntrant& resolved = entrants[at];
    if (!resolved.request->stored_version) continue;
    const auto duplicate = std::ranges::find_if(entrants, [&](const auto& other) {
      return &other != &resolved && other.entrant.name == resolved.entrant.name &&
             other.entrant.hash == resolved.entrant.hash;
    });
    if (duplicate == entrants.end()) continue;
    if (lineup.may_meet_itself) {
      resolved.entrant.name += "#2";
      continue;
    }
    log_info("{} is entered already", printable_line(resolved.request->alias));
    std::ranges::replace(lineup.opponents, resolved.request->alias, reference_name(*duplicate));
    entrants.erase(entrants.begin() + static_cast<std::ptrdiff_t>(at));
  }
}

std::size_t index_of_opponent(const std::vector<ResolvedEntrant>& entrants,
                              const std::string& opponent, const Lineup& lineup) {
  Strings names = transformed(entrants, reference_name);
  for (const ResolvedEntrant& resolved : entrants) {
    if (resolved.request->stored_version) names.push_back(resolved.entrant.name);
  }
  const std::string* name = find_spelling(opponent, names);
  if (name == nullptr) {
    refuse_at(lineup.opponent_location, "opponent: " + unknown_word("entrant", opponent, names));
  }
  const auto index = static_cast<std::size_t>(name - names.data());
  if (index < entrants.size()) return index;
  const auto named = [&](const auto& resolved) { return resolved.entrant.name == *name; };
  return static_cast<std::size_t>(std::ranges::find_if(entrants, named) - entrants.begin());
}

bool should_swap_seats(const Tournament& tournament, const std::vector<ResolvedEntrant>& entrants,
                       const Lineup& lineup, const roster::GameVariants& variants) {
  if (tournament.seats == 1 || tournament.judging || lineup.swap_seats == false) return false;
  const auto fixed = std::ranges::find_if(entrants, [](const auto& resolved) {
    return !resolved.entrant.failure && !resolved.entrant.can_swap;
  });
  if (fixed == entrants.end()) return true;
  // In a gauntlet, all entrants must meet the same conditions, so that their results compare.
  if (!lineup.swap_seats) return tournament.format != "gauntlet";
  const std::string& protocol = fixed->entrant.player.protocol;
  const Strings others = roster::swappable_protocols(variants);
  refuse_at(
      lineup.swap_location,
      fmt::format("{} cannot take every seat{}: set swap_seats = false{}",
                  in_quotes(fixed->entrant.name),
                  protocol.empty() ? "" : " in the protocol " + protocol,
                  others.empty() ? "" : ", or make it speak protocol = " + in_quotes(others[0])));
}

const Entrant* last_working_entrant(const Overrides& overrides, const std::string& name) {
  if (overrides.watch == nullptr) return nullptr;
  for (const Entrant& last : overrides.watch->entrants) {
    if (last.name == name && !last.failure && !last.is_stored) return &last;
  }
  return nullptr;
}

// A half-saved source must not keep the others' changes out. Returns the requests that it changed.
std::set<const EntrantRequest*> tolerate_errors_of_known(std::vector<EntrantRequest>& requests,
                                                         const Overrides& overrides) {
  std::set<const EntrantRequest*> changed;
  for (EntrantRequest& request : requests) {
    const auto is_known = [&](const config::ParamVariant& variant) {
      return last_working_entrant(overrides, request.name + variant.suffix) != nullptr;
    };
    if (request.failure_policy != config::FailurePolicy::stop || request.stored_version ||
        !std::ranges::all_of(request.variants, is_known)) {
      continue;
    }
    request.failure_policy = config::FailurePolicy::tolerate_any_error;
    changed.insert(&request);
  }
  return changed;
}

void check_anchor(const Tournament& tournament) {
  if (!tournament.anchor || contains(tournament.anchor->entrant, '@')) return;
  const Strings names = names_in(tournament.entrants);
  if (contains(names, tournament.anchor->entrant)) return;
  refuse_at(tournament.config_path,
            "anchor: " + unknown_word("entrant", tournament.anchor->entrant, names));
}

}  // namespace

void TournamentBuilder::check_variants(bool prefer_one_seat) {
  config::LocatedValues fixed;
  for (const std::string& text : overrides.settings) config::add_assignment(fixed, text, "--set");
  const std::set<std::uint32_t> sizes = table_sizes(game, overrides, prefer_one_seat);
  const bool is_declared = game.spec.is_plugin() || !game.info.settings.empty();
  variants = {game.info};
  for (const auto& variant :
       config::expand_sweeps(game.settings ? &*game.settings : nullptr, fixed)) {
    const Values settings =
        is_declared ? config::check_values(variant.params, game.info.settings, "setting")
                    : config::unchecked_values(variant.params);
    const auto same = [&](const auto& known) { return known.setup.settings == settings; };
    if (std::ranges::any_of(variants.variants, same)) continue;
    try {
      for (auto seats = sizes.rbegin(); seats != sizes.rend(); ++seats) {
        if (!game.spec.is_plugin()) check_placeholders({game.spec, settings, *seats});
        variants.variants.push_back(
            roster::describe_variant({game.spec, settings, *seats}, client));
      }
    } catch (const InputError& error) {
      const SourceLocation& in_file = game.settings ? game.settings->location : game.location;
      refuse_at(fixed.empty() ? in_file : "--set", error.what());
    }
  }
}

void TournamentBuilder::start_tournament() {
  tournament.game = game.spec;
  tournament.info = game.info;
  tournament.seats = variants.seats();
  tournament.settings.clear();
  std::set<std::uint32_t> sizes;
  for (const auto& known : variants.variants) {
    if (known.setup.seats == tournament.seats) tournament.settings.push_back(known.setup.settings);
    sizes.insert(known.setup.seats);
    if (known.info.listed_cases > tournament.listed_cases.value_or(0))
      tournament.listed_cases = known.info.listed_cases;
  }
  tournament.distinct_starts = distinct_starts_of(variants);
  if (sizes.size() > 1) tournament.mixed_seats.assign(sizes.begin(), sizes.end());
  tournament.scoring = game.scoring.with(overrides.scoring);
  schedule::check_objective(tournament.scoring, game.info.payoff, game.info.name);
  tournament.seed = read_seed(nullptr, overrides);
  tournament.rounds = overrides.rounds.value_or(0);
  tournament.max_log = read_max_log(game.max_log ? &*game.max_log : nullptr, overrides);
  tournament.limits = override_limits(game.limits, limits_from_flags(overrides));
  tournament.batch_size = overrides.batch.value_or(default_batch_size(tournament, variants));
  if (external::is_package_game(game.spec) && !tournament.limits.batch_time) {
    tournament.limits.batch_time = DerivedTimeLimit(game, overrides).limit();
  }
}

void TournamentBuilder::apply_contest(const JudgeRequest& request) {
  const std::optional<Contest>& contest = variants.variants.front().info.contest;
  if (!contest) {
    refuse_at(lineup.location, variants.info.name + " has no contest to be judged by with these " +
                                   "settings; play a match or a gauntlet instead");
  }
  const std::uint64_t batch = request.rounds_per_test.value_or(contest->rounds_per_test);
  std::uint64_t tests = request.tests.value_or(contest->tests);
  // A given number of rounds is rounded up to whole tests.
  if (tournament.rounds != 0 && !request.tests) tests = (tournament.rounds + batch - 1) / batch;
  tests = std::max(tests, request.only_test.value_or(0));
  if (tests > max_rounds / batch) {
    refuse_at(lineup.location,
              "the tests make more than the limit of " + plural(max_rounds, "round"));
  }
  tournament.format = "judge";
  tournament.batch_size = static_cast<std::uint32_t>(batch);
  tournament.rounds = tests * batch;
  tournament.judging = JudgeSettings{request.keep_going, contest->golf, request.only_test};
  tournament.limits = override_limits(contest->limits, tournament.limits);

  for (EntrantRequest& entry : lineup.requests) {
    entry.failure_policy =
        std::max(entry.failure_policy, config::FailurePolicy::tolerate_build_error);
  }
  if (!lineup.opponents.empty() || contest->opponent.empty()) return;
  const Strings taken = names_in(lineup.requests);
  std::string& jury = lineup.opponents.emplace_back(contest->opponent);
  while (contains(taken, jury)) jury += "-jury";
  lineup.requests.push_back({.name = jury, .strategy = contest->opponent, .is_jury = true});
}

void TournamentBuilder::check_or_keep_last(ResolvedEntrant& resolved, bool may_keep_last) {
  Entrant& entrant = resolved.entrant;
  if (overrides.watch != nullptr)
    overrides.watch->origins.insert(resolved.origins.begin(), resolved.origins.end());
  const Entrant* last = last_working_entrant(overrides, entrant.name);
  if (last != nullptr && last->hash == entrant.hash && last->player == entrant.player) return;
  roster::check_entrant_starts(resolved, variants, tournament.swap_seats,
                               engine::secret_files(overrides.database, tournament.config_path),
                               client);
  if (last == nullptr || !may_keep_last) return;
  // An editor empties a file before it writes it, and an empty script starts well.
  if (entrant.files.size() == 1 && entrant.files[0].size == 0)
    entrant.failure = "its file is empty";
  if (!entrant.failure) return;
  log_warning("{} keeps its last version, because the new one cannot play: {}",
              printable_line(last->name), printable(*entrant.failure));
  entrant = *last;
}

Tournament TournamentBuilder::finish() {
  check_names(lineup.requests);
  name_and_pick_cases(tournament, overrides.cases);
  check_size(tournament, lineup);
  const auto includes = included_folders(tournament.game);
  for (EntrantRequest& request : lineup.requests) {
    if (request.is_jury) continue;
    request.includes = includes;
    if (overrides.sandbox) request.sandbox = true;
    request.isolate = request.isolate || overrides.isolate;
  }
  if (!tournament.game.is_plugin()) adapt_to_referee(tournament, lineup.requests);
  const auto tolerated = tolerate_errors_of_known(lineup.requests, overrides);
  auto entrants = roster::resolve_entrants(
      lineup.requests, variants, {tournament.limits, overrides.database, tournament.config_path},
      client);
  handle_repeated_versions(entrants, lineup);
  for (const std::string& opponent : lineup.opponents) {
    const std::size_t index = index_of_opponent(entrants, opponent, lineup);
    if (!contains(tournament.opponents, index)) tournament.opponents.push_back(index);
  }
  tournament.swap_seats = should_swap_seats(tournament, entrants, lineup, variants);

  for (ResolvedEntrant& resolved : entrants) {
    check_or_keep_last(resolved, tolerated.contains(resolved.request));
    const Entrant& entrant = tournament.entrants.emplace_back(std::move(resolved.entrant));
    if (!entrant.failure) continue;
    const std::string problem =
        fmt::format("entrant {}: {}", in_quotes(entrant.name), *entrant.failure);
    if (contains(tournament.opponents, tournament.entrants.size() - 1)) {
      refuse_at(resolved.request->location, problem);
    }
    if (!tournament.config_path.empty()) log_warning("CE: {}", printable(problem));
  }
  check_anchor(tournament);
  try {
    schedule::next_stage(tournament, {});
  } catch (const InputError& error) {
    refuse_at(lineup.location, error.what());
  }
  return std::move(tournament);
}

}  // namespace tourney::setup
