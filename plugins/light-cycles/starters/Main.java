import java.util.Scanner;

/**
 * A light cycle that heads the way with the longest clear run.
 *
 * <p>Input: "t size seats you" once. Each round: size rows of the arena, where "." is free; then
 * "turn" and every rider's "x y" (-1 -1 once crashed) before each move; at last "end PLACE".
 */
public final class Main {
  private static final String[] WAYS = {"up", "right", "down", "left"};
  private static final int[] DX = {0, 1, 0, -1};
  private static final int[] DY = {-1, 0, 1, 0};

  private Main() {}

  private static boolean isFree(char[][] arena, int x, int y) {
    return x >= 0 && y >= 0 && x < arena.length && y < arena.length && arena[y][x] == '.';
  }

  private static String choose(char[][] arena, int x, int y) {
    int best = 0;
    int longest = -1;
    for (int way = 0; way < WAYS.length; way++) {
      int run = 0;
      while (isFree(arena, x + DX[way] * (run + 1), y + DY[way] * (run + 1))) {
        run++;
      }
      if (run > longest) {
        longest = run;
        best = way;
      }
    }
    return WAYS[best];
  }

  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    int rounds = input.nextInt();
    int size = input.nextInt();
    int seats = input.nextInt();
    int you = input.nextInt();
    for (int round = 0; round < rounds; round++) {
      char[][] arena = new char[size][];
      for (int row = 0; row < size; row++) {
        arena[row] = input.next().toCharArray();
      }
      while (input.next().equals("turn")) {
        int[] x = new int[seats];
        int[] y = new int[seats];
        for (int seat = 0; seat < seats; seat++) {
          x[seat] = input.nextInt();
          y[seat] = input.nextInt();
          if (x[seat] >= 0) {
            arena[y[seat]][x[seat]] = '#';
          }
        }
        System.out.println(choose(arena, x[you], y[you]));
        System.out.flush();
      }
      input.nextInt(); // our place
    }
  }
}
