// Makes what `tourney tune` needs from a config: the tournament, and variants of its entrant.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/tournament.hpp"
#include "roster/roster.hpp"
#include "setup/overrides.hpp"

namespace tourney::setup {

// Trials of two different programs must not be mixed.
[[noreturn]] void refuse_changed_file(const std::string& path);

// Makes the tuned entrant with other values for the parameters that it tunes.
class VariantMaker {
 public:
  VariantMaker(config::EntrantRequest request, roster::GameVariants game,
               roster::RosterContext context);

  const std::vector<config::Tunable>& tunables() const { return request_.tunables; }
  // All of the entrant's parameters as the config has them, with the start values.
  Values start_params() const { return config::unchecked_values(request_.variants[0].params); }
  bool needs_builds() const { return needs_builds_; }

  // A variant that does not build has a `failure`. Throws InputError if the entrant's files have
  // changed, since the variants would then be of another program.
  std::vector<Entrant> make(const std::vector<Values>& tuned);
  // Throws InputError if a program's handshake refuses a value that tuning may try.
  void check_ranges(const Strings& hidden);

 private:
  config::ParamVariant variant_with(const Values& tuned) const;
  void require_same_files(const Entrant& variant) const;

  config::EntrantRequest request_;
  roster::GameVariants game_;
  roster::RosterContext context_;
  worker::WorkerClient client_;
  roster::ResolvedEntrant start_;
  bool fills_words_ = false;  // a tuned value goes into a command, a build or the environment
  bool needs_builds_ = false;
};

struct TuningChoices {
  std::string entrant;  // may be empty if only one has something to tune
  bool self_play = false;
};

struct TuningSetup {
  // The first entrant is the tuned one, at its start values. In self-play the second is a copy of
  // it, and otherwise the rest are the opponents. `rounds` is 0 unless the user gave it.
  Tournament tournament;
  std::unique_ptr<VariantMaker> variants;
};

TuningSetup tuning_from_config(const std::string& path, const TuningChoices& choices,
                               const Overrides& overrides);

}  // namespace tourney::setup
