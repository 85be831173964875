// tourney-play FILE SEAT: plays one round with a person in SEAT, on the runner's stdin and stdout.
// It reads the request from FILE, and replaces it with the reply.
#include "core/files.hpp"
#include "referee/round_loop.hpp"
#include "worker/messages.hpp"

namespace tourney::worker {
namespace {

Records play_round(const PlayRequest& request, unsigned person_seat) {
  process::adopt_orphans();
  loader::GameInstance game(request.setup);
  Heartbeat heartbeat;
  const Trace no_trace;
  players::RoundClocks clocks;
  std::vector<std::unique_ptr<players::Player>> seated;
  for (unsigned seat = 0; seat < request.setup.seats; ++seat) {
    const PlayerSpec& player = request.players.at(seat);
    const players::SeatContext context{request, player, seat, 0, 1, heartbeat, no_trace};
    clocks.add_seat(seat == person_seat ? Limits{} : player.limits);
    seated.push_back(seat == person_seat   ? players::make_person_player(game, seat)
                     : player.is_library() ? make_isolated_library_player(game, context, clocks)
                                           : make_program_player(game, context, clocks));
  }
  Records records;
  referee::RoundLoop<players::Player>(game, seated, heartbeat)
      .play({.seed = game_seed(request.key, 0)}, records);
  return records;
}

Reply answer(const std::string& file, const std::string& seat) {
  try {
    const Request request = decode_request(read_file(file).substr(sizeof(MessageSize)));
    write_file(file, "");  // so that the runner notices if the game calls exit
    return PlayResult{play_round(std::get<ask::Play>(request).request, std::stoul(seat))};
  } catch (const std::exception& error) {
    return to_error_reply(error);
  }
}

}  // namespace
}  // namespace tourney::worker

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  tourney::write_file(argv[1], encode(tourney::worker::answer(argv[1], argv[2])));
} catch (const std::exception&) {
  return 3;
}
