#include "engine/trial_rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/parsing.hpp"
#include "core/text.hpp"
#include "engine/fault_log.hpp"
#include "engine/referee_check.hpp"
#include "engine/sandbox_needs.hpp"
#include "external/referee_kind.hpp"
#include "schedule/format_helpers.hpp"
#include "worker/worker_client.hpp"

namespace tourney::engine {
namespace {

using Status = CheckResult::Status;

constexpr std::uint64_t trial_cases = 3;

// Plays one pairing, and checks how the entrant at `position` behaved.
class EntrantTrial {
 public:
  EntrantTrial(worker::WorkerClient& client, PlayRequest request, unsigned position)
      : client_(client), request_(std::move(request)), position_(position) {
    std::optional<Clock::time_point> started;
    std::uint64_t index = 0;
    records_ = client.play(request_, [&](const TraceEvent& event) {
      if (event.kind == TraceEvent::Kind::round) index = event.index;
      if (event.seat != seat_in(index) || startup_time_) return;
      if (event.kind == TraceEvent::Kind::started) started = Clock::now();
      if (started && !event.bytes.empty() &&
          (event.kind == TraceEvent::Kind::received || event.kind == TraceEvent::Kind::moved)) {
        startup_time_ = Clock::now() - *started;
      }
    });
  }

  std::vector<CheckResult> findings() {
    std::vector<CheckResult> results;
    if (startup_time_) {
      results.push_back(
          {"starts", Status::passed, "first move after " + duration_text(*startup_time_)});
    }
    results.push_back(check_faults());
    if (results.back().status == Status::failed) return results;
    results.push_back(check_repeats("repeats itself on the same seed", request_));
    if (player().is_library() && results.back().status == Status::passed) {
      PlayRequest last_alone = request_;
      last_alone.first_case = request_.end_case - 1;
      results.push_back(check_repeats("carries nothing between rounds", last_alone));
    }
    return results;
  }

 private:
  const PlayerSpec& player() const { return request_.players[position_]; }
  unsigned seat_in(std::uint64_t index) const {
    return seat_of(position_, index % request_.setup.rotations(), request_.setup.seats);
  }

  CheckResult check_faults() const {
    CheckResult result{"keeps to the protocol and limits"};
    Usage peak;
    for (const SeatRow& row : records_.seats) {
      if (row.seat != seat_in(row.index)) continue;
      if (row.verdict != Verdict::ok) {
        const std::string errors = row.evidence ? row.evidence->errors : "";
        const std::string_view text = last_line_of(errors);
        const std::string hint = protocol_hint(request_.setup, player(), row);
        return {result.check, Status::failed,
                fmt::format("{}: {}{}{}{}", code_of(row.verdict), row.reason,
                            hint.empty() ? "" : " (" + hint + ")",
                            text.empty() ? "" : "; stderr ends: ", text)};
      }
      peak.longest_move = std::max(peak.longest_move, row.usage.value_or(Usage{}).longest_move);
      peak.memory_kib = std::max(peak.memory_kib, row.usage.value_or(Usage{}).memory_kib);
    }
    result.detail = plural(records_.rounds.size(), "round");
    if (peak.memory_kib != 0) {
      result.detail += fmt::format(", slowest move {}, memory {}", duration_text(peak.longest_move),
                                   size_text(peak.memory_kib * kib));
    }
    return result;
  }

  // The seat that made the first different move, if the game can decode its replays.
  std::optional<unsigned> first_to_differ(const Round& before, const Round& now) const {
    const std::vector<Step> first = client_.decode_replay(request_.setup, before, {}).steps;
    const std::vector<Step> second = client_.decode_replay(request_.setup, now, {}).steps;
    const auto difference = std::mismatch(
        first.begin(), first.end(), second.begin(), second.end(),
        [](const Step& a, const Step& b) { return a.move == b.move && a.forfeit == b.forfeit; });
    if (difference.first == first.end()) return std::nullopt;
    return static_cast<unsigned>(difference.first->seat);
  }

  CheckResult check_repeats(const std::string& check, const PlayRequest& request) const {
    const Records again = client_.play(request);
    for (std::size_t at = 0; at < again.rounds.size(); ++at) {
      const Round now = again.round(at);
      const Records before = records_.slice(now.row.index, now.row.index + 1);
      if (before.rounds.empty() || before.replays == now.replay) continue;
      const std::optional<unsigned> seat = first_to_differ(before.round(0), now);
      if (seat != seat_in(now.row.index)) {
        return {check, Status::noted,
                seat ? "unknown: its opponent does not" : "the referee's log differs"};
      }
      // A program may be random, but a random library's rounds would depend on --jobs.
      if (player().is_library()) {
        return {check, Status::failed, "no: a library must draw only on its round's seed"};
      }
      return {check, Status::noted,
              "no, so its rounds cannot be rerun exactly; seed it from TOURNEY_SEED"};
    }
    return {check, Status::passed, "yes"};
  }

  worker::WorkerClient& client_;
  PlayRequest request_;
  unsigned position_;
  Records records_;
  std::optional<Duration> startup_time_;
};

bool is_built_in(const Entrant& entrant) {
  return entrant.player.is_library() && entrant.player.library.empty();
}

// Pairs every entrant with the same opponent: one of the game's own strategies, if there is one.
schedule::Stage trial_tables(Tournament tournament) {
  tournament.settings.resize(1);
  std::vector<std::size_t> roster = schedule::playable_entrants(tournament);
  std::stable_partition(roster.begin(), roster.end(),
                        [&](std::size_t index) { return is_built_in(tournament.entrants[index]); });
  schedule::Stage stage;
  for (std::size_t i = roster.size() > 1 ? 1 : 0; i < roster.size(); ++i) {
    std::vector<std::size_t> table(tournament.seats, roster[0]);
    table[0] = roster[i];
    schedule::add_meeting(stage, tournament, std::move(table));
  }
  return stage;
}

// For each entrant, chooses its pairing that has the most of the game's own strategies.
std::vector<const Pairing*> pairings_to_try(const Tournament& tournament,
                                            const schedule::Stage& stage) {
  const auto built_ins = [&](const Pairing& pairing) {
    return std::ranges::count_if(pairing.entrants, [&](std::size_t index) {
      return is_built_in(tournament.entrants[index]);
    });
  };
  std::vector<const Pairing*> best(tournament.entrants.size());
  for (const Pairing& pairing : stage.pairings) {
    for (const std::size_t index : pairing.entrants) {
      if (best[index] == nullptr || built_ins(pairing) > built_ins(*best[index])) {
        best[index] = &pairing;
      }
    }
  }
  return best;
}

// Plays a few cases twice with the same seeds, and once with other seeds for the referee.
std::vector<CheckResult> try_referee(worker::WorkerClient& client, const Tournament& tournament,
                                     const Pairing& pairing, PlayRequest request) {
  request.end_case = std::min(RefereeCheck::min_cases, pairing.cases);
  RefereeCheck check(tournament);
  const Records records = client.play(request);
  check.add(pairing, records);
  GameSpec& game = request.setup.game;
  const external::RefereeKind& kind = external::referee_kind(game.kind);
  if (external::fixed_cases(game) != 0) return check.findings();
  request.only_rotation = 0;
  const Records again = pairing.swapped ? client.play(request) : records;
  check.add(pairing, pairing.swapped ? again : client.play(request));
  // Another modulus changes the referee's seeds, and not those of the players.
  const std::int64_t max_seed = external::max_seed_option.get(game, kind.max_seed);
  if (kind.numbers_cases || max_seed < 10'000) return check.findings();
  external::max_seed_option.set(game, max_seed / 1024 * 7);
  check.compare_seeds(again, client.play(request));
  return check.findings();
}

}  // namespace

std::vector<TrialResult> play_trial_rounds(const Tournament& tournament,
                                           const std::string& database) {
  // A staged format's first stage will not do, since some entrants have a bye in it. A ladder has
  // none.
  const schedule::Stage stage =
      schedule::is_staged(tournament.format) || tournament.is_ladder()
          ? trial_tables(tournament)
          : schedule::next_stage(tournament, {}).value_or(schedule::Stage{});
  const std::vector<const Pairing*> pairings = pairings_to_try(tournament, stage);
  const SeedKey key = tournament.seed ? key_from_seed(*tournament.seed) : secret_key();
  worker::WorkerClient client;
  std::vector<TrialResult> trials;
  bool tried_referee = false;
  for (std::size_t index = 0; index < tournament.entrants.size(); ++index) {
    const Entrant& entrant = tournament.entrants[index];
    const Pairing* pairing = pairings[index];
    if (entrant.failure) {
      trials.push_back({entrant.name, {{"starts", Status::failed, "CE: " + *entrant.failure}}});
    } else if (pairing != nullptr) {
      PlayRequest request = play_request_for(tournament, *pairing, key);
      request.end_case = std::min(trial_cases, pairing->cases);
      request.judged = request.judged && !tournament.game.is_plugin();
      request.hidden = secret_files(database, tournament.config_path);
      if (!tournament.game.is_plugin() && !std::exchange(tried_referee, true)) {
        trials.insert(trials.begin(),
                      {tournament.game.name, try_referee(client, tournament, *pairing, request)});
      }
      const auto at = std::ranges::find(pairing->entrants, index);
      const auto position = static_cast<unsigned>(at - pairing->entrants.begin());
      trials.push_back(
          {entrant.name, EntrantTrial(client, std::move(request), position).findings()});
    }
  }
  return trials;
}

}  // namespace tourney::engine
