// tuning-simulation LANDSCAPE PARAMETERS MODE METHOD ... tunes on a made-up landscape. MODE is
// self-play, opponents or solo. For each seed from 1 to RUNS it prints the Elo still missing:
//   ours GAMES RUNS        with 80% of the games, since the final test takes the rest
//   spsa GAMES RUNS WIDTH  with fishtest's schedule, whose last probes are WIDTH of the range
// With `serve SEED` another program tunes. It first gets each parameter's number of levels. Then it
// writes lines "FIRST_CASE GAMES VALUE...", and gets the result and the Elo missing at that point.
#include <iostream>

#include "tests/unit/optimiser/simulated_task.hpp"

namespace {

using namespace tourney::optimiser;

Point allowed(const Dimensions& dimensions, const Point& point) {
  return along(dimensions, Point(point.size()), point, 1);
}

double spsa(SimulatedTask& task, std::uint64_t games, double last_width) {
  constexpr double last_rate = 0.002;
  constexpr double alpha = 0.602;
  constexpr double gamma = 0.101;
  const Dimensions& dimensions = task.landscape.dimensions;
  const std::uint64_t pairs = games / 2;
  const auto steps = static_cast<double>(pairs);
  Point centre = start_of(dimensions);
  Point signs = centre;
  Point plus = centre;
  Point minus = centre;
  for (std::uint64_t pair = 1; pair <= pairs; ++pair) {
    const auto step = static_cast<double>(pair);
    const double width = last_width * std::pow(steps / step, gamma);
    const double gain =
        last_rate * square(last_width) * std::pow(1.1 * steps / (0.1 * steps + step), alpha);
    for (std::size_t i = 0; i < centre.size(); ++i) {
      // Integers are rounded at random, so that a probe narrower than 1 still moves them.
      const auto levels = static_cast<double>(dimensions[i].levels.size());
      const double dither = levels > 0 ? task.random.uniform(-0.5, 0.5) / (levels - 1) : 0;
      signs[i] = task.random.sign();
      plus[i] = nearest(dimensions[i], centre[i] + signs[i] * width + dither);
      minus[i] = nearest(dimensions[i], centre[i] - signs[i] * width + dither);
    }
    const double wins_less_losses = 4 * task.share(plus, minus, 2) - 2;
    for (std::size_t i = 0; i < centre.size(); ++i) {
      centre[i] = std::clamp(centre[i] + gain / width * wins_less_losses * signs[i], 0.0, 1.0);
    }
  }
  return task.loss(allowed(dimensions, centre));
}

void serve(SimulatedTask& task) {
  const Dimensions& dimensions = task.landscape.dimensions;
  for (const Dimension& dimension : dimensions) std::cout << dimension.levels.size() << ' ';
  std::cout.precision(12);
  std::cout << std::endl;
  Trial trial{Point(dimensions.size())};
  for (std::uint64_t games = 0; std::cin >> trial.first_case >> games;) {
    for (double& value : trial.point) std::cin >> value;
    trial.point = allowed(dimensions, trial.point);
    trial.cases = task.mode == Mode::solo ? games : games / 2;
    std::cout << task.play(trial).mean << ' ' << task.loss(trial.point) << std::endl;
  }
}

int simulate(const std::vector<std::string>& words) {
  const std::map<std::string, Mode> modes{
      {"self-play", Mode::self_play}, {"opponents", Mode::opponents}, {"solo", Mode::solo}};
  const auto task_of = [&](std::uint64_t seed) {
    seed += 500;  // The optimiser's constants were chosen on other seeds.
    return SimulatedTask{make_landscape(words.at(0), std::stoul(words.at(1)), seed),
                         modes.at(words.at(2)), seed};
  };
  if (words.at(3) == "serve") {
    SimulatedTask task = task_of(std::stoul(words.at(4)));
    serve(task);
    return 0;
  }
  const std::uint64_t games = std::stoul(words.at(4));
  for (std::uint64_t seed = 1; seed <= std::stoul(words.at(5)); ++seed) {
    SimulatedTask task = task_of(seed);
    const std::uint64_t cases = task.mode == Mode::solo ? games : games / 2;
    std::cout << (words[3] == "spsa" ? spsa(task, games, std::stod(words.at(6)))
                                     : task.tune(cases * 4 / 5))
              << '\n';
  }
  return 0;
}

}  // namespace

int main(int count, char** words) {
  try {
    return simulate({words + 1, words + count});
  } catch (const std::exception& error) {
    std::cerr << "wrong arguments: " << error.what() << '\n';
    return 2;
  }
}
