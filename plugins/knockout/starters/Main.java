import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Scanner;
import java.util.Set;

/** A Knockout bot for the duel protocol. Improve choose(), and print debugging to System.err. */
public class Main {
  record Cell(int x, int y) {}

  static final int[][] MOVES = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
  static final Set<Cell> taken = new HashSet<>();
  static int n;

  static List<Cell> freeNeighbours(Cell cell) {
    List<Cell> cells = new ArrayList<>();
    for (int[] move : MOVES) {
      int x = cell.x() + move[0];
      int y = cell.y() + move[1];
      boolean onField = Math.abs(x) <= n && Math.abs(y) <= n && Math.abs(x + y) <= n;
      if (onField && !taken.contains(new Cell(x, y))) {
        cells.add(new Cell(x, y));
      }
    }
    return cells;
  }

  /** The cell to step to: the one with the fewest ways on, but a dead end last. */
  static Cell choose(Cell me, Cell opponent) {
    Cell best = null;
    int lowest = 7;
    for (Cell cell : freeNeighbours(me)) {
      int ways = freeNeighbours(cell).size();
      int cost = ways == 0 ? 6 : ways;
      if (cost < lowest) {
        best = cell;
        lowest = cost;
      }
    }
    return best;
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    while (in.hasNext()) {
      switch (in.next()) {
        case "duel" -> { // duel ROUNDS N
          in.nextInt();
          n = in.nextInt();
        }
        case "round" -> { // round SEAT
          in.nextInt();
          taken.clear();
        }
        case "destroyed" -> taken.add(new Cell(in.nextInt(), in.nextInt())); // destroyed X Y
        case "turn" -> { // turn X Y OPPONENT_X OPPONENT_Y
          Cell me = new Cell(in.nextInt(), in.nextInt());
          Cell opponent = new Cell(in.nextInt(), in.nextInt());
          taken.add(me);
          taken.add(opponent);
          Cell next = choose(me, opponent);
          System.out.println((next.x() - me.x()) + " " + (next.y() - me.y()));
          System.out.flush();
        }
        default -> {} // "win" and "lose" need no answer.
      }
    }
  }
}
