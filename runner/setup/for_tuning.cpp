#include "setup/for_tuning.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "engine/sandbox_needs.hpp"
#include "roster/source_pattern.hpp"
#include "setup/from_config.hpp"

namespace tourney::setup {
namespace {

using config::EntrantRequest;

bool fills_in_a_tunable(const EntrantRequest& request) {
  const std::set<std::string> filled = roster::expand_parameters(request)[0].variants[0].filled_in;
  return std::ranges::any_of(request.tunables,
                             [&](const config::Tunable& one) { return filled.contains(one.name); });
}

// A misspelt {name} is plain text, so the bot would play the same in every trial.
void warn_of_unknown_placeholders(const EntrantRequest& request) {
  const EntrantRequest filled = roster::expand_parameters(request)[0];
  std::string text = join(filled.command) + join(filled.build);
  for (const auto& flags : filled.flags) text += join(flags.second);
  for (const auto& variable : filled.env) text += variable.second;
  std::set<std::string> words;
  for (std::size_t open = 0; (open = text.find('{', open)) != std::string::npos;) {
    ++open;
    words.insert(text.substr(open, text.find('}', open) - open));
  }
  const Strings names = names_in(request.tunables);
  for (const std::string& word : words) {
    const std::string hint = suggestion(word, names);
    if (hint.empty() || contains(names, word)) continue;
    log_warning(printable_line(fmt::format("{}: {{{}}} is no parameter, so it is not replaced{}",
                                           request.location, word, hint)));
  }
}

EntrantRequest request_to_tune(const Lineup& lineup, const std::string& wanted,
                               const SourceLocation& config) {
  std::vector<EntrantRequest> tunable = lineup.requests;
  std::erase_if(tunable, [](const EntrantRequest& request) { return request.tunables.empty(); });
  if (tunable.empty()) {
    refuse_at(config,
              "no entrant has a parameter to tune. Give one a range, as in params = { greed = { "
              "tune = [0.0, 1.0] } }");
  }
  const Strings names = names_in(tunable);
  if (wanted.empty() && names.size() > 1) {
    refuse_at(config, "several entrants have parameters to tune (" + join(names) +
                          "): choose one with --entrant");
  }
  const std::string* name = wanted.empty() ? names.data() : find_spelling(wanted, names);
  if (name == nullptr) refuse_at("--entrant", unknown_word("entrant to tune", wanted, names));
  const EntrantRequest& request = tunable[name - names.data()];
  if (request.variants.size() > 1) {
    refuse_at(request.location,
              in_quotes(request.name) +
                  " has a `sweep`, so it is several entrants. To tune that parameter too, write "
                  "`choices` in place of `sweep`");
  }
  warn_of_unknown_placeholders(request);
  return request;
}

bool is_named_opponent(const EntrantRequest& request, const Strings& opponents) {
  return std::ranges::any_of(request.variants, [&](const config::ParamVariant& variant) {
    return find_spelling(request.name + variant.suffix, opponents) != nullptr ||
           (request.stored_version && find_spelling(request.alias, opponents) != nullptr);
  });
}

// Leaves the tuned entrant, and those that it meets.
void reduce_lineup(TournamentBuilder& builder, EntrantRequest tuned, bool self_play) {
  Lineup& lineup = builder.lineup;
  Tournament& draft = builder.tournament;
  if (self_play && draft.seats == 1)
    refuse_at("--self-play", draft.info.name + " is played alone here");
  if (self_play || draft.seats == 1) lineup.opponents.clear();
  if (find_spelling(tuned.name, lineup.opponents) != nullptr) {
    refuse_at(lineup.opponent_location, in_quotes(tuned.name) +
                                            " is an opponent, and cannot be tuned against itself " +
                                            "that way: use --self-play");
  }
  tuned.failure_policy = config::FailurePolicy::stop;
  std::vector<EntrantRequest> kept{tuned};
  for (EntrantRequest& request : lineup.requests) {
    if (!is_named_opponent(request, lineup.opponents)) continue;
    if (!request.stored_version) {
      std::erase_if(request.variants, [&](const config::ParamVariant& variant) {
        return find_spelling(request.name + variant.suffix, lineup.opponents) == nullptr;
      });
    }
    kept.push_back(std::move(request));
  }
  draft.format = draft.seats == 1 ? "solo" : lineup.opponents.empty() ? "round-robin" : "gauntlet";
  if (draft.format == "round-robin") kept.emplace_back(tuned).name += " (its rival)";
  lineup.requests = std::move(kept);
}

}  // namespace

void refuse_changed_file(const std::string& path) {
  throw InputError(path +
                   " changed during the tuning. Undo the change to resume it, or run the command "
                   "again to tune the new version");
}

VariantMaker::VariantMaker(EntrantRequest request, roster::GameVariants game,
                           roster::RosterContext context)
    : request_(std::move(request)),
      game_(std::move(game)),
      context_(std::move(context)),
      start_(roster::resolve_entrants({request_}, game_, context_, client_).at(0)),
      fills_words_(fills_in_a_tunable(request_)) {
  EntrantRequest only_build = request_;
  only_build.command.clear();
  only_build.env.clear();
  needs_builds_ = fills_in_a_tunable(only_build);
  request_.failure_policy = config::FailurePolicy::tolerate_any_error;
  // Every variant fills in the same parameters.
  request_.variants = roster::expand_parameters(request_)[0].variants;
}

config::ParamVariant VariantMaker::variant_with(const Values& tuned) const {
  config::ParamVariant variant = request_.variants[0];
  for (const auto& [name, value] : tuned) variant.params[name].value = value;
  return variant;
}

void VariantMaker::require_same_files(const Entrant& variant) const {
  // A value may choose a file, so only the files that both have must be equal.
  const std::vector<EntrantFile>& files = start_.entrant.files;
  for (const EntrantFile& file : files) {
    const auto same = std::ranges::find(variant.files, file.name, &EntrantFile::name);
    if (same != variant.files.end() ? same->hash == file.hash : is_file(file.path)) continue;
    refuse_changed_file(file.path);
  }
}

std::vector<Entrant> VariantMaker::make(const std::vector<Values>& tuned) {
  const auto variants = transformed(tuned, [&](const Values& one) { return variant_with(one); });
  if (!fills_words_) return transformed(variants, start_.with_params);
  if (variants.empty()) return {};
  std::vector requests{request_};
  requests[0].variants = variants;
  std::vector<Entrant> entrants;
  for (auto& resolved : roster::resolve_entrants(requests, game_, context_, client_)) {
    require_same_files(resolved.entrant);
    entrants.push_back(std::move(resolved.entrant));
  }
  return entrants;
}

void VariantMaker::check_ranges(const Strings& hidden) {
  // A library declares its ranges, so they are checked already. Builds would take too long.
  if (start_.entrant.player.is_library() || needs_builds_) return;
  std::vector<Values> samples;  // each has a value for many parameters, to save handshakes
  for (const config::Tunable& tunable : tunables()) {
    const std::vector<Value> values = tunable.samples();
    samples.resize(std::max(samples.size(), values.size()));
    for (std::size_t at = 0; at < values.size(); ++at) samples[at][tunable.name] = values[at];
  }
  for (const Entrant& variant : make(samples)) {
    if (variant.failure) continue;
    try {
      client_.check_handshake(game_.variants.front().setup, variant.player, hidden);
    } catch (const InputError& error) {
      refuse_at(request_.location, fmt::format("entrant {}: in the values to tune: {}",
                                               in_quotes(request_.name), error.what()));
    }
  }
}

TuningSetup tuning_from_config(const std::string& path, const TuningChoices& choices,
                               const Overrides& overrides) {
  const config::Document document = config::read_document(path);
  TournamentBuilder builder{overrides};
  fill_from_config(builder, document);
  Tournament& draft = builder.tournament;
  std::uint64_t budget = overrides.rounds.value_or(0);
  if (!overrides.rounds) document.root.read("rounds", budget, 1, max_rounds);
  reduce_lineup(builder, request_to_tune(builder.lineup, choices.entrant, path), choices.self_play);
  draft.name = "tune " + builder.lineup.requests[0].name;
  draft.judging.reset();
  draft.anchor.reset();
  draft.stages.reset();
  draft.stop = {.alpha = draft.stop.alpha};
  draft.rounds = std::max<std::uint64_t>(budget, 1);

  TuningSetup setup{finish_from_config(builder)};
  setup.tournament.rounds = budget;
  setup.variants = std::make_unique<VariantMaker>(
      builder.lineup.requests[0], builder.variants,
      roster::RosterContext{setup.tournament.limits, overrides.database, document.path, true});
  setup.variants->check_ranges(engine::secret_files(overrides.database, document.path));
  return setup;
}

}  // namespace tourney::setup
