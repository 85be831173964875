// tourney-host: runs one isolated library in a process of its own. See players/host_protocol.hpp.
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "core/errors.hpp"
#include "loader/describe.hpp"
#include "loader/strategy.hpp"
#include "players/host_protocol.hpp"
#include "worker/channel.hpp"
#include "worker/messages.hpp"

namespace tourney::worker {
namespace {

using players::FrameKind;

class Host {
 public:
  Host(const Channel& channel, const players::HostArguments& arguments)
      : channel_(channel), strategy_(arguments.setup, arguments.player) {}

  void serve() {
    players::FrameHeader header{};
    while (read_bytes(&header, sizeof header)) {
      payload_.resize(header.size);  // A vector's memory is aligned well enough for a view.
      if (!read_bytes(payload_.data(), header.size)) return;
      if (!handle_frame(header.kind)) throw Failure(strategy_.error());
      if (!write_all(channel_.out.get(), answer_)) return;
      answer_.clear();
    }
  }

 private:
  // Buffered, because one read usually brings a whole frame or two.
  bool read_bytes(void* into, std::size_t count) {
    return std::fread(into, 1, count, input_.get()) == count;
  }

  bool handle_frame(FrameKind kind) {
    if (kind == FrameKind::begin) {
      tourney_round round{};
      std::memcpy(&round, payload_.data(), sizeof round);
      return strategy_.begin(round.seat, round.seed, round.case_index);
    }
    if (kind == FrameKind::clocks) {
      std::vector<tourney_clock> clocks(payload_.size() / sizeof(tourney_clock));
      std::memcpy(clocks.data(), payload_.data(), clocks.size() * sizeof(tourney_clock));
      return strategy_.tell_clocks(clocks);
    }
    if (kind == FrameKind::choose) {
      tourney_move move = 0;
      if (!strategy_.choose({payload_.data(), payload_.size()}, move)) return false;
      add_frame(answer_, strategy_.has_metrics() ? FrameKind::move_and_metrics : FrameKind::move,
                loader::bytes_of(move));
      return true;
    }
    std::vector<MetricRow> metrics;
    if (!strategy_.report(0, metrics)) return false;
    for (const MetricRow& metric : metrics) {
      add_frame(answer_, FrameKind::metric,
                std::string(loader::bytes_of(metric.value)) + metric.name);
    }
    add_frame(answer_, FrameKind::done);
    return true;
  }

  const Channel& channel_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> input_{fdopen(dup(channel_.in.get()), "r"),
                                                         std::fclose};
  loader::Strategy strategy_;
  std::vector<char> payload_;
  std::string answer_;
};

void send_frame(const Channel& channel, FrameKind kind, std::string_view payload) {
  std::string frame;
  add_frame(frame, kind, payload);
  write_all(channel.out.get(), frame);
}

void run_task(const Channel& channel, const players::HostArguments& arguments) {
  if (arguments.task == "describe") {
    const std::string message =
        encode(Reply(loader::describe_strategies(loader::Library(arguments.player.library))));
    send_frame(channel, FrameKind::done, message.substr(sizeof(MessageSize)));
    return;
  }
  Host host(channel, arguments);
  if (arguments.task == "try") return send_frame(channel, FrameKind::done, {});
  host.serve();
}

}  // namespace
}  // namespace tourney::worker

int main(int argc, char** argv) {
  using namespace tourney;
  using namespace tourney::worker;
  try {
    const Channel channel;
    try {
      run_task(channel, players::parse_host_arguments({argv, argv + argc}));
    } catch (const std::exception& error) {
      send_frame(channel, FrameKind::failure, error.what());
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
  }
  _exit(0);
}
