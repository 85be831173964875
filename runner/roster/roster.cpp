#include "roster/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>

#include "compile/manifest.hpp"
#include "core/errors.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "process/cores.hpp"
#include "process/sandbox_probe.hpp"
#include "roster/advice.hpp"
#include "roster/build_entrant.hpp"
#include "roster/source_pattern.hpp"
#include "roster/stored_versions.hpp"

namespace tourney::roster {
namespace {

using config::FailurePolicy;

SourceLocation entrant_location(const SourceLocation& location, const std::string& name) {
  return fmt::format("{}{}entrant {}", location, location.empty() ? "" : ": ", in_quotes(name));
}

// Runs `step` unless the entrant has already failed, and applies the request's failure policy.
template <class Step>
void try_step(const EntrantRequest& request, Entrant& entrant, Step step) {
  if (entrant.failure) return;
  throw_if_interrupted();
  try {
    step();
  } catch (const InputError& error) {
    const std::string& cached = entrant.player.own_folder;
    if (!cached.empty() && !compile::is_intact(cached)) compile::throw_damaged_cache(cached);
    const bool in_build = dynamic_cast<const compile::BuildError*>(&error) != nullptr;
    if (request.failure_policy <
        (in_build ? FailurePolicy::tolerate_build_error : FailurePolicy::tolerate_any_error)) {
      refuse_at(entrant_location(request.location, entrant.name), error.what());
    }
    entrant.failure = error.what();
  }
}

PendingEntrant collect_or_restore(const EntrantRequest& request, const RosterContext& context,
                                  const Strings& rivals = {}) {
  PendingEntrant pending;
  pending.entrant.name = request.name;
  pending.entrant.failure = request.failure;
  try_step(request, pending.entrant, [&] {
    Strings own_files{fs::weakly_canonical(absolute(fs::path(context.database)))};
    if (!context.config_path.empty()) own_files.push_back(context.config_path);
    pending = request.stored_version ? restore_entrant(context.database, *request.stored_version)
                                     : collect_entrant(request, own_files, rivals);
    if (!request.name.empty()) pending.entrant.name = request.name;
  });
  pending.is_quiet = context.is_quiet;
  pending.entrant.submission = request.submission;
  pending.entrant.pass_mark = request.pass_mark;
  Recipe& recipe = pending.recipe;
  recipe.sandbox = request.sandbox.value_or(recipe.sandbox);
  recipe.isolate = recipe.isolate || request.isolate;
  PlayerSpec& player = pending.entrant.player;
  player.limits = override_limits(request.is_jury ? Limits{} : context.limits, recipe.limits);
  player.sandbox = recipe.sandbox;
  // A library needs its own process to get its own environment variables, or any clock.
  player.isolate =
      recipe.isolate || recipe.sandbox || !recipe.env.empty() || player.limits.needs_own_process();
  player.ponder = recipe.ponder;
  for (const auto& [name, value] : recipe.env) {
    player.environment.push_back(fmt::format("{}={}", name, value));
  }
  return pending;
}

// The paths that other entrants name inside the folders of `own`, unless `own` names them too.
Strings rivals_inside(const Strings& own, const std::vector<PendingEntrant>& all) {
  Strings rivals;
  for (const PendingEntrant& other : all) {
    for (const std::string& path : other.roots) {
      const auto holds = [&](const std::string& folder) { return path.starts_with(folder + '/'); };
      if (std::ranges::any_of(own, holds) && !contains(own, path)) rivals.push_back(path);
    }
  }
  return rivals;
}

// A sandboxed entrant whose folder holds a rival's files is collected again without them, so that
// they reach neither its builds nor its stored copy.
std::vector<PendingEntrant> collect_all(const std::vector<EntrantRequest>& requests,
                                        const RosterContext& context) {
  auto all =
      transformed(requests, [&](const auto& one) { return collect_or_restore(one, context); });
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (!all[at].recipe.sandbox) continue;
    const Strings rivals = rivals_inside(all[at].roots, all);
    if (!rivals.empty()) all[at] = collect_or_restore(requests[at], context, rivals);
  }
  return all;
}

void build_all(const std::vector<EntrantRequest>& requests, std::vector<PendingEntrant>& all) {
  std::vector<std::exception_ptr> errors(all.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t at = next++; at < all.size(); at = next++) {
      try {
        try_step(requests[at], all[at].entrant, [&] { build_entrant(all[at]); });
      } catch (...) {
        errors[at] = std::current_exception();
        next = all.size();
      }
    }
  };
  const auto builds = std::ranges::count_if(all, &Recipe::needs_build, &PendingEntrant::recipe);
  const auto thread_count = std::min<std::ptrdiff_t>(builds, process::allowed_core_count());
  std::vector<std::jthread> threads;
  while (std::ssize(threads) + 1 < thread_count) threads.emplace_back(work);
  work();
  threads.clear();  // waits for them
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

void warn_of_likely_mistakes(const PendingEntrant& pending) {
  constexpr std::size_t max_shown = 5;
  if (pending.entrant.failure) return;
  const std::string name = printable_line(pending.entrant.name);
  const std::string advice = encoding_advice(pending);
  if (!advice.empty()) log_warning("{}: {}", name, advice);
  Strings missing = pending.missing_files;
  if (missing.empty()) return;
  missing.resize(std::min(missing.size(), max_shown));
  log_warning(
      "{} names {}, but plays without it: enter a folder that holds both, or list it in `files` "
      "(or in `ignore`, if it is not needed)",
      name, printable_line(join(missing)));
}

StrategyInfo choose_strategy(const PendingEntrant& pending, const GameVariants& game,
                             worker::WorkerClient& client) {
  const PlayerSpec& player = pending.entrant.player;
  if (!game.game().is_plugin()) throw InputError("only programs can play under this referee");
  std::vector<StrategyInfo> offered =
      player.library.empty() ? game.info.strategies : client.describe_library(player);
  if (offered.empty()) throw InputError("the library holds no strategy");
  const std::string other_game = offered.front().game;
  std::erase_if(offered, [&](const StrategyInfo& one) { return one.game != game.info.name; });
  if (offered.empty()) {
    throw InputError(fmt::format("the library plays {}, not {}", other_game, game.info.name));
  }
  const Strings names = names_in(offered);
  const std::string& wanted = pending.recipe.strategy;
  if (wanted.empty() && names.size() > 1) {
    throw InputError(
        fmt::format("the library holds several strategies ({}): choose one with "
                    "`strategy`, or as LIBRARY:STRATEGY",
                    join(names)));
  }
  const std::string* name = wanted.empty() ? names.data() : find_spelling(wanted, names);
  if (name == nullptr) throw InputError(unknown_word("strategy", wanted, names));
  return offered[static_cast<std::size_t>(name - names.data())];
}

// Returns the parameters that the strategy declares.
std::vector<Option> resolve_strategy(PendingEntrant& pending, const GameVariants& game,
                                     worker::WorkerClient& client) {
  const StrategyInfo strategy = choose_strategy(pending, game, client);
  Recipe& recipe = pending.recipe;
  recipe.strategy = pending.entrant.player.strategy = strategy.name;
  if (pending.entrant.player.library.empty()) {
    if (!pending.entrant.hash.empty() && recipe.strategy_version != strategy.version) {
      throw InputError(fmt::format("it was version {} of the game's {}, which is now at version {}",
                                   recipe.strategy_version, strategy.name, strategy.version));
    }
    recipe.strategy_version = strategy.version;
  }
  return strategy.params;
}

void resolve_params(PendingEntrant& pending, const config::ParamVariant& variant,
                    const std::vector<Option>& declared) {
  config::LocatedValues given = variant.params;
  for (const auto& [name, value] : pending.recipe.params) given[name] = {value};
  for (auto& entry : given) {
    entry.second.location = entrant_location(entry.second.location, pending.entrant.name);
  }
  PlayerSpec& player = pending.entrant.player;
  if (pending.entrant.failure || !player.is_library()) {
    pending.recipe.params = player.params = config::unchecked_values(given);
    return;
  }
  // A library need not declare a parameter that reaches it through its build or its environment.
  for (const std::string& name : variant.filled_in) {
    if (!contains(names_in(declared), name)) given.erase(name);
  }
  pending.recipe.params = player.params = config::check_values(given, declared, "parameter");
  for (const auto& [name, fallback] : config::check_values({}, declared, "parameter")) {
    if (player.params[name] == fallback) pending.recipe.params.erase(name);
  }
}

Entrant variant_of(PendingEntrant pending, const std::vector<Option>& declared,
                   const config::ParamVariant& variant) {
  Entrant& entrant = pending.entrant;
  entrant.name += variant.suffix;
  resolve_params(pending, variant, declared);
  entrant.recipe = sources::to_json_text(pending.recipe);
  if (entrant.hash.empty()) entrant.hash = sources::version_hash(pending.recipe, entrant.files);
  return std::move(entrant);
}

// Refuses a range or a choice that the strategy would not accept.
void check_tunables(const EntrantRequest& request, const std::vector<Option>& declared) {
  for (const config::Tunable& tunable : request.tunables) {
    if (!contains(names_in(declared), tunable.name)) continue;
    const SourceLocation location =
        entrant_location(tunable.location, request.name) + ": in the values to tune";
    for (const Value& value : tunable.samples())
      config::check_values({{tunable.name, {value, location}}}, declared, "parameter");
  }
}

// A wrong protocol is a mistake in the config, so no failure policy tolerates it.
void resolve_protocol(PendingEntrant& pending, const EntrantRequest& request,
                      const GameVariants& game) try {
  if (pending.entrant.failure) return;
  // A `source` may turn out to be a library, and then ignores `protocol`.
  const bool is_source_library =
      pending.entrant.player.is_library() && request.strategy.empty() && request.plugin.empty();
  const std::string& wanted = request.stored_version ? pending.recipe.protocol : request.protocol;
  assign_protocol_and_seats(pending.entrant, is_source_library ? "" : wanted, game);
  pending.recipe.protocol = pending.entrant.player.protocol;
} catch (const InputError& error) {
  const SourceLocation& location =
      request.protocol.empty() ? request.location : request.protocol_location;
  refuse_at(entrant_location(location, pending.entrant.name), error.what());
}

}  // namespace

std::vector<ResolvedEntrant> resolve_entrants(const std::vector<EntrantRequest>& written,
                                              const GameVariants& game,
                                              const RosterContext& context,
                                              worker::WorkerClient& client) {
  std::vector<EntrantRequest> requests;
  std::vector<const EntrantRequest*> origins;
  for (const EntrantRequest& request : written) {
    for (EntrantRequest& filled : expand_parameters(request)) {
      requests.push_back(std::move(filled));
      origins.push_back(&request);
    }
  }
  std::vector<PendingEntrant> all = collect_all(requests, context);
  // Refuse a machine that cannot sandbox now, before a build could blame an entrant for that.
  if (std::ranges::any_of(all, &Recipe::sandbox, &PendingEntrant::recipe)) process::probe_sandbox();
  build_all(requests, all);

  std::vector<ResolvedEntrant> resolved;
  for (std::size_t at = 0; at < requests.size(); ++at) {
    const EntrantRequest& request = requests[at];
    PendingEntrant& common = all[at];
    std::vector<Option> declared;
    try_step(request, common.entrant, [&] {
      if (common.entrant.player.is_library()) declared = resolve_strategy(common, game, client);
    });
    resolve_protocol(common, request, game);
    if (!context.is_quiet && (at == 0 || origins[at] != origins[at - 1]))
      warn_of_likely_mistakes(common);
    check_tunables(request, declared);
    for (const config::ParamVariant& variant : request.variants) {
      resolved.push_back({variant_of(common, declared, variant), origins[at], common.roots});
      if (!request.tunables.empty())
        resolved.back().with_params = std::bind_front(variant_of, common, declared);
    }
  }
  return resolved;
}

void check_entrant_starts(ResolvedEntrant& resolved, const GameVariants& game, bool swapped,
                          const Strings& hidden, worker::WorkerClient& client) {
  Entrant& entrant = resolved.entrant;
  try_step(*resolved.request, entrant, [&] {
    for (const GameVariant& variant : game.variants) {
      GameSetup setup = variant.setup;
      setup.swapped = swapped && entrant.can_swap;
      client.try_start(setup, entrant.player, hidden);
      if (!entrant.player.is_library()) break;
    }
  });
}

}  // namespace tourney::roster
