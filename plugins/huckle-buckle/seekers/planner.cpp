#include "planner.hpp"

#include <bit>

namespace tourney::huckle_buckle {
namespace {

// Playing out a set takes about its size times the room's area. This bounds one move's time.
constexpr std::size_t largest_play_out = 30'000'000;

// What a treasure that takes too many guesses costs, in guesses: the worst case comes first.
constexpr int overrun_cost = 100;

}  // namespace

Planner::Planner(const sdk::Setup& setup, std::size_t breadth)
    : room_(room_of(setup)),
      breadth_(breadth),
      // The start, a perfect binary search, and one to spare.
      guesses_allowed_(2 + std::bit_width(static_cast<unsigned>(room_.area() - 1))),
      splitter_(room_),
      root_{{0, 0}, all_cells(room_)} {
  require_role(setup, "seeker");
}

sdk::Move Planner::choose(const View& view) {
  if (view.guesses == 0) {
    node_ = &root_;
    return room_.move_to(node_->move);
  }
  std::unique_ptr<Node>& next = node_->next[view.answer == Answer::hotter ? 1 : 0];
  if (!next) {
    Cells cells = agreeing(node_->cells, view);
    if (cells.empty()) throw std::logic_error("the answers fit no cell");
    cells.shrink_to_fit();
    const Cell move = decide(view.to, cells, view.guesses);
    next = std::make_unique<Node>(Node{move, std::move(cells)});
    if (node_->next[0] && node_->next[1]) node_->cells = Cells();
  }
  node_ = next.get();
  return room_.move_to(node_->move);
}

Cell Planner::decide(Cell from, const Cells& cells, int guesses) {
  if (breadth_ == 1 || cells.size() <= 2 || cells.size() * room_.area() > largest_play_out) {
    return splitter_.best(from, cells);
  }
  Cell best;
  std::int64_t least = INT64_MAX;
  for (const Cell to : splitter_.shortlist(from, cells, breadth_)) {
    const std::int64_t cost = cost_of(from, to, cells, guesses + 1);
    if (cost < least) {
      least = cost;
      best = to;
    }
  }
  return best;
}

// The guesses for all of `cells` together, if guess number `guesses` is `to` and halving follows.
std::int64_t Planner::cost_of(Cell from, Cell to, const Cells& cells, int guesses) {
  std::int64_t cost = cells.size() * (guesses > guesses_allowed_ ? overrun_cost : 1);
  for (const Answer answer : {Answer::hotter, Answer::cooler}) {
    const Cells rest = agreeing(cells, {room_, guesses, from, to, answer});
    if (!rest.empty()) cost += cost_of(to, splitter_.best(to, rest), rest, guesses + 1);
  }
  return cost;
}

}  // namespace tourney::huckle_buckle
