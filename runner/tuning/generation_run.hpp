// Plays the trials of one generation. Their rounds are summed up, and not kept.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "engine/file_watch.hpp"
#include "engine/work_source.hpp"
#include "schedule/scheduler.hpp"
#include "setup/for_tuning.hpp"
#include "tuning/held_out_cases.hpp"
#include "tuning/trial_score.hpp"

namespace tourney::tuning {

// How the trials of a tuning are played.
struct TrialPlan {
  // `tournament` is that of a setup::TuningSetup.
  explicit TrialPlan(const Tournament& tournament);

  std::uint64_t rounds_per_case() const;

  TrialMeasure measure;
  HeldOutCases cases;
  // Who meets whom on each case. Entrant 0 is the variant, and in self-play 1 is its rival.
  std::vector<Pairing> meetings;
  SeedKey key{};
  Strings hidden;  // from sandboxed players
};

class GenerationRun final : public engine::WorkSource, private schedule::RoundStore {
 public:
  struct Listener {
    std::function<void(std::uint64_t)> on_rounds;
    std::function<void(const db::StoredTrial&)> on_played;
    std::function<bool()> on_tick;  // returns false to stop
  };

  // Makes the variants of the trials that have no result. Sets each result when it is complete.
  GenerationRun(const setup::TuningSetup& setup, const TrialPlan& plan,
                std::vector<db::StoredTrial>& trials, Listener listener);

  std::optional<engine::WorkUnit> next(const schedule::ChunkSize& chunk_size) override;
  bool wants(const engine::WorkUnit& unit) const override { return scheduler_.wants(unit); }
  PlayRequest request_for(const engine::WorkUnit& unit) const override;
  std::string name_of(const engine::WorkUnit& unit) const override;
  bool files_unchanged(const engine::WorkUnit& unit, Clock::time_point sent) override;
  bool has_like_pairings() const override { return true; }
  void accept(const engine::WorkUnit& unit, Records records) override;
  void tick() override { is_stopped_ = !listener_.on_tick(); }
  bool finished() const override {
    return is_stopped_ || (waiting_.empty() && scheduler_.finished());
  }

 private:
  struct OpenTrial {
    db::StoredTrial& trial;
    std::array<std::size_t, 2> entrants;  // the variant and its rival, into `tournament_`
    std::vector<TrialScore> scores = {};  // by meeting, so that their order of play does not matter
    std::size_t first_pairing = 0;
    std::uint64_t rounds_left = 0;
  };

  void start(OpenTrial& open);
  void finish_unbuilt(const OpenTrial& open);

  Stored stored_at_start(std::size_t pairing) override { return starts_[pairing]; }
  std::uint64_t stored_end(std::size_t /*pairing*/, std::uint64_t first,
                           std::uint64_t /*end*/) override {
    return first;
  }
  Records read(std::size_t /*pairing*/, std::uint64_t /*first*/, std::uint64_t /*end*/) override {
    return {};
  }
  void add(std::size_t pairing, const Records& records) override;
  std::uint32_t retries_spent(std::size_t /*entrant*/) override { return 0; }

  const TrialPlan& plan_;
  Listener listener_;
  Tournament tournament_;  // the setup's entrants, and then the variants
  std::size_t first_variant_;
  std::deque<OpenTrial> trials_;
  std::deque<OpenTrial*> waiting_;
  std::vector<OpenTrial*> owners_;  // by pairing
  std::vector<Stored> starts_;      // by pairing: the rounds before its first count as stored
  std::map<std::size_t, engine::FileWatch> watches_;  // by entrant
  schedule::Scheduler scheduler_{tournament_, {}, {}, *this};
  bool is_stopped_ = false;
};

}  // namespace tourney::tuning
