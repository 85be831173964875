// The referee for a plugin's game. It loads the game and the libraries, and plays a request batch
// by batch: it seats the players, and gives each case to the RoundLoop.
#include <tuple>

#include "core/tournament.hpp"
#include "loader/describe.hpp"
#include "referee/audit.hpp"
#include "referee/decode_replay.hpp"
#include "referee/lru_cache.hpp"
#include "referee/referee.hpp"
#include "referee/round_loop.hpp"
#include "referee/verify.hpp"

namespace tourney::referee {
namespace {

using players::IsolationNeeded;

// The cases that one process of each player plays, in one rotation.
struct Batch {
  const PlayRequest& request;
  const Trace& trace;
  std::uint64_t first_case;
  std::uint64_t end_case;
  unsigned rotation;

  unsigned position(unsigned seat) const {
    return position_of(seat, rotation, request.setup.seats);
  }
};

class PluginReferee final : public Referee {
 public:
  PluginReferee(GameSpec spec, Heartbeat& heartbeat)
      : spec_(std::move(spec)), heartbeat_(heartbeat) {}

  GameInfo describe() override { return describe_game(loader::Library(loader::library_of(spec_))); }
  SetupInfo describe(const GameSetup& setup) override { return describe_setup(load_game(setup)); }
  DecodedReplay decode_replay(const GameSetup& setup, const Round& round,
                              const DecodeOptions& options) override {
    return referee::decode_replay(load_game(setup), round, options, heartbeat_);
  }
  std::vector<Mismatch> verify(const GameSetup& setup, const Records& records) override {
    return verify_rounds(load_game(setup), records, heartbeat_);
  }
  std::string export_rounds(const GameSetup& setup, const Records& records,
                            const ExportLabels& labels) override {
    return referee::export_rounds(load_game(setup), records, labels, heartbeat_);
  }
  std::vector<CheckResult> audit(const GameSetup& setup, const SeedKey& key,
                                 std::uint64_t rounds) override {
    return audit_game(setup, key, rounds, heartbeat_);
  }

  void check_handshake(const PlayRequest& request) override {
    players::check_handshake(load_game(request.setup),
                             {request, request.players.at(0), 0, 0, 1, heartbeat_, {}});
  }

  Records play(const PlayRequest& request, const Trace& trace) override {
    GameInstance& game = load_game(request.setup);
    try {
      load_strategies(request);
      return play_batches(game, request, trace);
    } catch (const Failure& failure) {
      if (ran_entrant_code_) throw IsolationNeeded(failure.what());
      throw;
    }
  }

 private:
  GameInstance& load_game(const GameSetup& setup) { return game_cache_.get(setup, setup); }

  void load_strategies(const PlayRequest& request) {
    strategies_.assign(request.players.size(), nullptr);
    std::uint64_t min_memory = 0;
    for (std::size_t position = 0; position < strategies_.size(); ++position) {
      const PlayerSpec& player = request.players[position];
      if (!player.shares_worker()) continue;
      ran_entrant_code_ = ran_entrant_code_ || !player.library.empty();
      const std::uint64_t memory = player.limits.memory_limit();
      heartbeat_.memory = min_memory = min_memory == 0 ? memory : std::min(min_memory, memory);
      heartbeat_.startup = player.limits.startup_limit();
      heartbeat_.beat(Activity::starting);
      try {
        strategies_[position] =
            &strategy_cache_.get({position, player, request.setup}, request.setup, player);
      } catch (const InputError& error) {
        throw IsolationNeeded(error.what());
      }
    }
    heartbeat_.memory = min_memory;
    heartbeat_.watches_threads = ran_entrant_code_ && min_memory != 0 && strategies_.size() > 1;
    heartbeat_.beat(Activity::game);
  }

  Records play_batches(GameInstance& game, const PlayRequest& request, const Trace& trace) {
    const unsigned rotations = request.setup.rotations();
    const bool all_in_worker = !contains(strategies_, nullptr);
    Records records;
    records.rounds.reserve((request.end_case - request.first_case) / request.stride * rotations);
    for_each_batch(request, [&](std::uint64_t first, std::uint64_t end) {
      for (unsigned rotation = 0; rotation < rotations; ++rotation) {
        if (request.only_rotation.value_or(rotation) != rotation) continue;
        const Batch batch{request, trace, first, end, rotation};
        if (all_in_worker) {
          play_batch<LibraryPlayer>(game, batch, records);
        } else {
          play_batch<players::Player>(game, batch, records);
        }
      }
    });
    records.sort();
    return records;
  }

  template <class PlayerType>
  void play_batch(GameInstance& game, const Batch& batch, Records& records) {
    const PlayRequest& request = batch.request;
    players::RoundClocks clocks;
    std::array<std::unique_ptr<PlayerType>, max_seats> seated;
    for (unsigned seat = 0; seat < request.setup.seats; ++seat) {
      clocks.add_seat(request.players[batch.position(seat)].limits);
      seated[seat] = make_player<PlayerType>(game, batch, seat, clocks);
    }
    ++heartbeat_.batches;
    RoundLoop<PlayerType> loop(game, {seated.data(), request.setup.seats}, heartbeat_);
    for (std::uint64_t case_index = batch.first_case; case_index < batch.end_case; ++case_index) {
      const RoundPlan plan{case_index * request.setup.rotations() + batch.rotation, case_index,
                           game_seed(request.key, case_index), case_index - batch.first_case,
                           request.judged ? batch.end_case - batch.first_case : 0};
      if (batch.trace) batch.trace({TraceEvent::Kind::round, 0, plan.index});
      const SeatMask faulted = loop.play(plan, records);
      if (case_index == request.last_case) break;
      if (faulted == 0) continue;
      throw_if_verdict_in_doubt(batch, records);
      if (request.judged && (faulted & 1U) != 0) break;
    }
  }

  template <class PlayerType>
  std::unique_ptr<PlayerType> make_player(GameInstance& game, const Batch& batch, unsigned seat,
                                          players::RoundClocks& clocks) {
    const PlayerSpec& player = batch.request.players[batch.position(seat)];
    const players::SeatContext context{batch.request,  player,     seat,       batch.first_case,
                                       batch.end_case, heartbeat_, batch.trace};
    if constexpr (!std::is_same_v<PlayerType, LibraryPlayer>) {
      if (!player.is_library()) return make_program_player(game, context, clocks);
      if (!player.shares_worker()) return make_isolated_library_player(game, context, clocks);
    }
    Heartbeat::SeatLimits& limits = heartbeat_.limits[seat];
    limits.move = player.limits.move_limit().value_or(Duration::max());
    limits.round = player.limits.round_time.value_or(Duration::max());
    limits.batch = player.limits.batch_time.value_or(Duration::max());
    return std::make_unique<LibraryPlayer>(game, *strategies_[batch.position(seat)], context,
                                           clocks);
  }

  // A move may seem illegal only because a library has overwritten the game or another library.
  void throw_if_verdict_in_doubt(const Batch& batch, const Records& records) const {
    for (auto row = records.seats.rbegin();
         row != records.seats.rend() && row->index == records.rounds.back().index; ++row) {
      const bool in_worker = strategies_[batch.position(row->seat)] != nullptr;
      if (row->verdict == Verdict::wa && row->forfeit_ply && (in_worker || ran_entrant_code_)) {
        throw IsolationNeeded("a move was illegal");
      }
    }
  }

  using StrategyKey = std::tuple<std::size_t, PlayerSpec, GameSetup>;
  GameSpec spec_;
  Heartbeat& heartbeat_;
  LruCache<GameSetup, GameInstance> game_cache_{4};
  LruCache<StrategyKey, loader::Strategy> strategy_cache_{2 * max_seats};
  std::vector<loader::Strategy*> strategies_;  // by position; null for a player in its own process
  bool ran_entrant_code_ = false;              // if so, the heap may be damaged from then on
};

}  // namespace

std::unique_ptr<Referee> make_plugin_referee(const GameSpec& game, Heartbeat& heartbeat) {
  return std::make_unique<PluginReferee>(game, heartbeat);
}

}  // namespace tourney::referee
