#include "tuning/generation_run.hpp"

#include <utility>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "schedule/format.hpp"

namespace tourney::tuning {

using engine::WorkUnit;

TrialPlan::TrialPlan(const Tournament& tournament)
    : measure(tournament),
      cases(tournament),
      meetings(schedule::next_stage(tournament, {}).value_or(schedule::Stage{}).pairings) {}

std::uint64_t TrialPlan::rounds_per_case() const {
  std::uint64_t rounds = 0;
  for (const Pairing& meeting : meetings) rounds += meeting.rotations();
  return rounds * measure.copies();
}

GenerationRun::GenerationRun(const setup::TuningSetup& setup, const TrialPlan& plan,
                             std::vector<db::StoredTrial>& trials, Listener listener)
    : plan_(plan),
      listener_(std::move(listener)),
      tournament_(setup.tournament),
      first_variant_(tournament_.entrants.size()) {
  std::vector<Values> variants;
  std::map<Values, std::size_t> known;
  const auto entrant_for = [&](const Values& params) {
    const auto [found, is_new] = known.emplace(params, first_variant_ + variants.size());
    if (is_new) variants.push_back(params);
    return found->second;
  };
  for (db::StoredTrial& trial : trials) {
    if (trial.result) continue;
    const std::size_t variant = entrant_for(trial.params);
    trials_.push_back({trial, {variant, entrant_for(trial.rival_params.value_or(trial.params))}});
  }
  for (Entrant& variant : setup.variants->make(variants))
    tournament_.entrants.push_back(std::move(variant));
  for (OpenTrial& open : trials_) {
    if (tournament_.entrants[open.entrants[0]].failure ||
        tournament_.entrants[open.entrants[1]].failure) {
      finish_unbuilt(open);
    } else {
      waiting_.push_back(&open);
    }
  }
}

void GenerationRun::finish_unbuilt(const OpenTrial& open) {
  constexpr std::size_t max_reason_bytes = 1000;
  const std::optional<std::string>& own = tournament_.entrants[open.entrants[0]].failure;
  const std::optional<std::string>& other = tournament_.entrants[open.entrants[1]].failure;
  const bool rival_failed = open.trial.rival_params && other;
  const double share = !own ? 1 : rival_failed ? 0.5 : 0;
  const std::string reason = own.value_or(other.value_or("")).substr(0, max_reason_bytes);
  open.trial.result = {.mean = plan_.measure.is_share ? share : 0,
                       .faults = own ? open.trial.cases : 0,
                       .rival_faults = rival_failed ? open.trial.cases : 0,
                       .reason = (own ? "CE: " : "its rival, CE: ") + printable(reason)};
  listener_.on_played(open.trial);
}

void GenerationRun::start(OpenTrial& open) {
  open.first_pairing = owners_.size();
  std::vector<Pairing> pairings;
  for (const auto [first, end] : plan_.cases.for_trial(open.trial.first_case, open.trial.cases)) {
    for (const Pairing& meeting : plan_.meetings) {
      const std::uint32_t rotations = meeting.rotations();
      open.scores.emplace_back(plan_.measure,
                               stats::side_of<std::size_t>(meeting.entrants, 0, rotations));
      for (std::size_t copy = 0; copy < plan_.measure.copies(); ++copy) {
        Pairing& pairing = pairings.emplace_back(meeting);
        for (std::size_t& entrant : pairing.entrants) {
          if (entrant == 0 || plan_.measure.is_self_play)
            entrant = open.entrants.at(entrant + copy);
        }
        pairing.cases = end;
        open.rounds_left += (end - first) * rotations;
        starts_.push_back({first * rotations, first * rotations});
        owners_.push_back(&open);
      }
    }
  }
  scheduler_.add_pairings(std::move(pairings));
}

// A trial starts only when the earlier ones are handed out, so that an interruption loses few.
std::optional<WorkUnit> GenerationRun::next(const schedule::ChunkSize& chunk_size) {
  const std::optional<WorkUnit> unit = scheduler_.next(chunk_size);
  if (unit || waiting_.empty() || scheduler_.has_queued_cases()) return unit;
  start(*waiting_.front());
  waiting_.pop_front();
  return scheduler_.next(chunk_size);
}

PlayRequest GenerationRun::request_for(const WorkUnit& unit) const {
  const Pairing& pairing = scheduler_.pairings()[unit.pairing];
  PlayRequest request =
      engine::narrowed_to(unit, play_request_for(tournament_, pairing, plan_.key));
  request.hidden = plan_.hidden;
  return request;
}

std::string GenerationRun::name_of(const WorkUnit& /*unit*/) const {
  return "a trial of " + tournament_.entrants.front().name;
}

bool GenerationRun::files_unchanged(const WorkUnit& unit, Clock::time_point sent) {
  for (std::size_t index : scheduler_.pairings()[unit.pairing].entrants) {
    const Entrant& entrant = tournament_.entrants[index];
    const Entrant& start = tournament_.entrants.front();
    // Most variants have the files of the start, and share its watch.
    if (index >= first_variant_ && entrant.player.own_folder == start.player.own_folder) index = 0;
    engine::FileWatch& watch =
        watches_.try_emplace(index, tournament_.entrants[index], tournament_.game).first->second;
    if (watch.untouched_since(sent)) continue;
    if (watch.changed_path().empty()) return false;
    setup::refuse_changed_file(watch.changed_path());
  }
  return true;
}

void GenerationRun::accept(const WorkUnit& unit, Records records) {
  scheduler_.accept(unit, std::move(records));
}

void GenerationRun::add(std::size_t pairing, const Records& records) {
  OpenTrial& open = *owners_[pairing];
  const std::size_t place = pairing - open.first_pairing;
  open.scores[place / plan_.measure.copies()].add(records, place % plan_.measure.copies());
  listener_.on_rounds(records.rounds.size());
  open.rounds_left -= records.rounds.size();
  if (open.rounds_left != 0) return;
  open.trial.result = TrialScore::result_of(std::exchange(open.scores, {}), plan_.meetings.size());
  listener_.on_played(open.trial);
}

}  // namespace tourney::tuning
