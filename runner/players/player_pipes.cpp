#include "players/player_pipes.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

#include "core/errors.hpp"
#include "players/periodic_task.hpp"
#include "process/pseudo_terminal.hpp"

namespace tourney::players {
namespace {

using Chunk = std::array<char, 65536>;

// Odd during a quick_read. A thread interrupts the reader when it sees the same odd number twice. A
// timer would signal all the time, and so disturb the libraries in this process.
std::atomic<std::uint64_t> read_steps{0};

const PeriodicTask* start_interrupter() {
  struct sigaction action {};
  action.sa_handler = [](int) {};
  sigaction(SIGURG, &action, nullptr);
  return new PeriodicTask([reader = pthread_self(), seen = std::uint64_t{0}]() mutable {
    const std::uint64_t now = read_steps.load(std::memory_order_relaxed);
    if (now == seen && now % 2 == 1) pthread_kill(reader, SIGURG);
    seen = now;
  });
}

// Like read(2), but fails with EINTR after 2 to 4 ms. It saves the poll before each read, which is
// a fifth of an exchange with a fast player. Only one thread may call it.
ssize_t quick_read(int descriptor, void* into, std::size_t count) {
  [[maybe_unused]] static const PeriodicTask* const interrupter = start_interrupter();
  const std::uint64_t steps = read_steps.load(std::memory_order_relaxed);
  read_steps.store(steps + 1, std::memory_order_relaxed);
  const ssize_t got = read(descriptor, into, count);
  read_steps.store(steps + 2, std::memory_order_relaxed);
  return got;
}

timespec time_until(Clock::time_point deadline) {
  const auto left = std::max(Duration{}, deadline - Clock::now()).count();
  return {left / 1'000'000'000, left % 1'000'000'000};
}

}  // namespace

bool may_have_been_full(int pipe, std::size_t bytes_read) {
  // A pipe holds whole pages, which small writes may leave half empty.
  return bytes_read >= 2 * kib && std::cmp_greater_equal(2 * bytes_read, fcntl(pipe, F_GETPIPE_SZ));
}

PlayerPipes::PlayerPipes(process::Launch launch, bool on_terminal, const SeatContext& context)
    : context_(context) {
  Pipe errors;
  errors_ = std::move(errors.read);
  launch.errors = errors.write.get();
  if (on_terminal) {
    process::PseudoTerminal terminal;
    input_ = Descriptor(fcntl(terminal.master.get(), F_DUPFD_CLOEXEC, 0));
    if (!input_) throw_errno("open a terminal");
    output_ = std::move(terminal.master);
    terminal_ = std::move(terminal.slave);
    launch.input = launch.output = terminal_.get();
    child_.emplace(launch);
  } else {
    Pipe input;
    Pipe output;
    input_ = std::move(input.write);
    output_ = std::move(output.read);
    launch.input = input.read.get();
    launch.output = output.write.get();
    child_.emplace(launch);
  }
  // The stdout pipe stays blocking, for quick_read.
  for (const Descriptor* ours : {&input_, &errors_}) set_nonblocking(ours->get());
}

std::size_t PlayerPipes::write_some(std::string_view bytes) {
  const ssize_t written = write(input_.get(), bytes.data(), bytes.size());
  if (written >= 0) return static_cast<std::size_t>(written);
  if (errno == EAGAIN || errno == EINTR) return 0;
  // The program may have printed its moves already, so a closed stdin alone is no fault.
  stdin_closed_ = true;
  return bytes.size();
}

void PlayerPipes::send(std::string_view bytes) {
  if (bytes.empty() || !input_) return;
  sent_ += bytes.size();
  if (unsent_.empty()) bytes.remove_prefix(write_some(bytes));
  if (!bytes.empty()) unsent_ += bytes;
}

void PlayerPipes::close_input() {
  if (unsent_.empty()) input_.close();
}

bool PlayerPipes::input_was_read() const {
  if (!unsent_.empty()) return false;
  if (terminal_) {
    // Unlike FIONREAD, poll first delivers what is still on its way through the terminal.
    pollfd waiting{terminal_.get(), POLLIN, 0};
    return poll(&waiting, 1, 0) == 0;
  }
  int unread = 0;
  return !input_ || (ioctl(input_.get(), FIONREAD, &unread) == 0 && unread == 0);
}

bool PlayerPipes::read_output(ssize_t (*reader)(int, void*, std::size_t)) {
  Chunk chunk;
  const ssize_t got = reader(output_.get(), chunk.data(), chunk.size());
  if (got <= 0) {
    closed_ = got == 0 || (errno != EINTR && errno != EAGAIN);
    return false;
  }
  was_blocked_ = was_blocked_ || may_have_been_full(output_.get(), got);
  inbox_.erase(0, std::exchange(consumed_, 0));
  inbox_.append(chunk.data(), static_cast<std::size_t>(got));
  received_ += static_cast<std::size_t>(got);
  return true;
}

void PlayerPipes::consume(std::size_t count) {
  consumed_ += count;
  if (consumed_ != inbox_.size()) return;
  inbox_.clear();
  consumed_ = 0;
}

void PlayerPipes::drain_errors() {
  if (!errors_) return;
  Chunk chunk;
  const ssize_t got = read(errors_.get(), chunk.data(), chunk.size());
  if (got == 0) errors_.close();
  if (got <= 0) return;
  const std::string_view bytes(chunk.data(), static_cast<std::size_t>(got));
  was_blocked_ = was_blocked_ || may_have_been_full(errors_.get(), bytes.size());
  stderr_log_.add(bytes);
  context_.add_trace(TraceEvent::Kind::errors, bytes);
}

// Never waits, because a descendant of the ended program may keep stdout open.
bool PlayerPipes::read_after_exit() {
  pollfd output{output_.get(), POLLIN, 0};
  closed_ = closed_ || poll(&output, 1, 0) == 0;
  return !closed_ && read_output(read);
}

bool PlayerPipes::wait_and_read(Clock::time_point deadline) {
  if (ended_) return read_after_exit();
  if (polls_left_ == 0 && unsent_.empty() && !closed_ && !terminal_) {
    if (read_output(quick_read)) return true;
    // The program is slow, or blocked on a full stderr. Poll all its pipes for a while.
    polls_left_ = 256;
    return false;
  }
  if (polls_left_ != 0) --polls_left_;
  std::array<pollfd, 4> watched{{{closed_ ? -1 : output_.get(), POLLIN, 0},
                                 {errors_.get(), POLLIN, 0},
                                 {child_->exit_descriptor(), POLLIN, 0},
                                 {input_.get(), POLLOUT, 0}}};
  const timespec timeout = time_until(deadline);
  if (ppoll(watched.data(), unsent_.empty() ? 3 : 4, &timeout, nullptr) < 0 && errno != EINTR) {
    throw_errno("wait for a player");
  }
  const auto& [output, errors, exit, input] = watched;
  if (errors.revents != 0) drain_errors();
  if (input.revents != 0) {
    unsent_.erase(0, write_some(unsent_));
    was_blocked_ = true;
  }
  ended_ = exit.revents != 0;
  if (ended_) return read_after_exit();
  return output.revents != 0 && read_output(read);
}

}  // namespace tourney::players
