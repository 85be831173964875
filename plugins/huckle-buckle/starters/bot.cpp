// A Huckle Buckle seeker. It finds the treasure's column, then its row.
//
// Input: `t size` once. Each round: print a start `x y`, then moves `a b`. Each is answered by
// start (a start that missed), hotter, cooler, or correct, which ends the round.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

std::string ask(int first, int second) {
  std::cout << first << ' ' << second << '\n' << std::flush;
  std::string answer;
  if (!(std::cin >> answer)) std::exit(0);
  return answer;
}

// Goes from 0 to the treasure's place on one axis. True if it found the treasure.
bool search(int size, bool along_x) {
  const auto gap = [size](int a, int b) {
    return std::min(std::abs(a - b), size - std::abs(a - b));
  };
  int at = 0;
  std::vector<int> places(size);
  std::iota(places.begin(), places.end(), 0);
  while (places.size() > 1 || places.at(0) != at) {
    const int to = *std::max_element(places.begin(), places.end(),
                                     [&](int a, int b) { return gap(at, a) < gap(at, b); });
    const std::string answer = along_x ? ask(to - at, 0) : ask(0, to - at);
    if (answer == "correct") return true;
    const auto ruled_out = [&](int p) { return (gap(to, p) < gap(at, p)) != (answer == "hotter"); };
    places.erase(std::remove_if(places.begin(), places.end(), ruled_out), places.end());
    at = to;
  }
  return false;
}

int main() {
  int rounds = 0;
  int size = 0;
  std::cin >> rounds >> size;
  for (int round = 0; round < rounds; ++round) {
    if (ask(0, 0) != "correct" && !search(size, true)) search(size, false);
  }
}
