// my-game. It starts as Nim: take any number of stones from one heap; the last stone wins.
#include <array>
#include <tourney/plugin.hpp>

using namespace tourney::sdk;

// All that a player may know. A move is one number: stones * heap_count + heap.
constexpr unsigned heap_count = 4;
using Heaps = std::array<unsigned, heap_count>;

struct Rules {
  static GameInfo info() {
    return {.name = "my-game",
            .summary = "Take stones from one heap; the last stone wins",
            .version = 1,  // Raise it when the rules change.
            .settings = {integer("stones", "9", 1, 15, "The most that a heap starts with")}};
  }
  explicit Rules(const Setup& setup) : most(setup.settings.integer("stones")) {}

  unsigned move_bits() const { return 6; }
  Turn begin(const Round& round) {
    Random random(round.seed);  // The only source of chance, so that a round can be replayed.
    for (unsigned& heap : heaps) heap = 1 + random.below(most);
    return turn_of(0);
  }
  const Heaps& view(unsigned /*seat*/) const { return heaps; }
  Turn play(unsigned seat, Move move) {
    unsigned& heap = heaps[move % heap_count];
    const Move stones = move / heap_count;
    if (stones < 1 || stones > heap) throw Illegal("that heap has " + std::to_string(heap));
    heap -= stones;
    loser = 1 - seat;
    return heaps == Heaps{} ? over : turn_of(1 - seat);
  }
  Turn forfeit(unsigned seat) {
    loser = seat;
    return over;
  }
  void result(Result& result) const { result.place[loser] = 1; }  // Place 0 is the best.

  // For replays and the viewer.
  std::string move_text(unsigned /*seat*/, Move move) const {
    return std::to_string(move / heap_count) + " from heap " + std::to_string(move % heap_count);
  }
  void draw(const Canvas& canvas) const {
    canvas.extent(most, heap_count);
    for (unsigned y = 0; y < heap_count; ++y) {
      for (unsigned x = 0; x < heaps[y]; ++x) {
        canvas.disc({TOURNEY_INK_MARK}, {x + 0.5, y + 0.5}, 0.4);
      }
    }
  }

  unsigned most;
  Heaps heaps{};
  unsigned loser = 0;
};

// How a program in any language plays.
struct Lines {
  static ProtocolInfo info() { return {"lines", "Reads the four heaps; prints HEAP STONES"}; }
  Lines(const Rules& game, const Line& line) : heaps(game.heaps), out(line.out) {}

  void your_turn() { out.line(heaps[0], heaps[1], heaps[2], heaps[3]); }
  std::optional<Move> read(Input& input) {
    const auto heap = input.integer();
    const auto stones = input.integer();
    if (!heap || !stones) return std::nullopt;  // The rest has not come yet.
    if (*heap < 0 || *heap >= heap_count || *stones < 1 || *stones > 15) {
      throw Illegal("expected a heap from 0 to 3, and 1 to 15 stones");
    }
    return *stones * heap_count + *heap;
  }
  std::string spell(Move move) {
    return std::to_string(move % heap_count) + " " + std::to_string(move / heap_count) + "\n";
  }

  const Heaps& heaps;
  Writer out;
};

struct RandomPlayer {
  static StrategyInfo info() { return {"random", "my-game", "Any number from any heap"}; }
  using View = Heaps;

  void begin(const Round& round) { random = Random(round.seed); }
  Move choose(const Heaps& heaps) {
    unsigned heap = random.below(heap_count);
    while (heaps[heap] == 0) heap = random.below(heap_count);
    return (1 + random.below(heaps[heap])) * heap_count + heap;
  }

  Random random;
};

TOURNEY_GAME(game<Rules, Lines>(), strategy<RandomPlayer>())
