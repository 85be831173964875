// A light cycle that heads the way with the longest clear run.
//
// Input: `t size seats you` once. Each round: `size` rows of the arena, where `.` is free; then
// `turn` and every rider's `x y` (-1 -1 once crashed) before each move; at last `end PLACE`.
#include <iostream>
#include <string>
#include <vector>

struct Way {
  const char* name;
  int dx, dy;
};
constexpr Way ways[] = {{"up", 0, -1}, {"right", 1, 0}, {"down", 0, 1}, {"left", -1, 0}};

const char* choose(const std::vector<std::string>& arena, int head_x, int head_y) {
  const int size = static_cast<int>(arena.size());
  const auto is_free = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < size && y < size && arena[y][x] == '.';
  };
  const char* best = nullptr;
  int longest = -1;
  for (const Way& way : ways) {
    int run = 0;
    while (is_free(head_x + way.dx * (run + 1), head_y + way.dy * (run + 1))) ++run;
    if (run > longest) {
      longest = run;
      best = way.name;
    }
  }
  return best;
}

int main() {
  int rounds = 0, size = 0, seats = 0, you = 0;
  std::cin >> rounds >> size >> seats >> you;
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::string> arena(size);
    for (std::string& row : arena) std::cin >> row;
    std::string word;
    while (std::cin >> word && word == "turn") {
      std::vector<int> x(seats), y(seats);
      for (int seat = 0; seat < seats; ++seat) {
        std::cin >> x[seat] >> y[seat];
        if (x[seat] >= 0) arena[y[seat]][x[seat]] = '#';
      }
      std::cout << choose(arena, x[you], y[you]) << '\n' << std::flush;
    }
    std::cin >> word;  // our place
  }
}
