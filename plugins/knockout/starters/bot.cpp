// A Knockout bot for the duel protocol. Improve choose(), and print debugging to std::cerr.
#include <cstdlib>
#include <iostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

using Cell = std::pair<int, int>;
const Cell moves[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};

int n = 0;
std::set<Cell> taken;

std::vector<Cell> free_neighbours(Cell cell) {
  std::vector<Cell> cells;
  for (const Cell& move : moves) {
    const int x = cell.first + move.first;
    const int y = cell.second + move.second;
    const bool on_field = std::abs(x) <= n && std::abs(y) <= n && std::abs(x + y) <= n;
    if (on_field && taken.count({x, y}) == 0) cells.emplace_back(x, y);
  }
  return cells;
}

// The cell to step to: the one with the fewest ways on, but a dead end last.
Cell choose(Cell me, [[maybe_unused]] Cell opponent) {
  Cell best;
  std::size_t lowest = 7;
  for (const Cell& cell : free_neighbours(me)) {
    const std::size_t ways = free_neighbours(cell).size();
    const std::size_t cost = ways == 0 ? 6 : ways;
    if (cost < lowest) {
      best = cell;
      lowest = cost;
    }
  }
  return best;
}

Cell read_cell() {
  Cell cell;
  std::cin >> cell.first >> cell.second;
  return cell;
}

int main() {
  for (std::string word; std::cin >> word;) {
    if (word == "duel") {  // duel ROUNDS N
      int rounds = 0;
      std::cin >> rounds >> n;
    } else if (word == "round") {  // round SEAT
      int seat = 0;
      std::cin >> seat;
      taken.clear();
    } else if (word == "destroyed") {  // destroyed X Y
      taken.insert(read_cell());
    } else if (word == "turn") {  // turn X Y OPPONENT_X OPPONENT_Y
      const Cell me = read_cell();
      const Cell opponent = read_cell();
      taken.insert({me, opponent});
      const Cell next = choose(me, opponent);
      std::cout << next.first - me.first << ' ' << next.second - me.second << '\n' << std::flush;
    }
    // "win" and "lose" need no answer.
  }
}
