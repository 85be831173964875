import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Scanner;

/**
 * A Huckle Buckle seeker. It finds the treasure's column, then its row.
 *
 * <p>Input: "t size" once. Each round: print a start "x y", then moves "a b". Each is answered by
 * start (a start that missed), hotter, cooler, or correct, which ends the round.
 */
public final class Main {
  private static final Scanner INPUT = new Scanner(System.in);

  private Main() {}

  private static String ask(int first, int second) {
    System.out.println(first + " " + second);
    System.out.flush();
    return INPUT.next();
  }

  private static int gap(int a, int b, int size) {
    return Math.min(Math.abs(a - b), size - Math.abs(a - b));
  }

  /** Goes from 0 to the treasure's place on one axis. True if it found the treasure. */
  private static boolean search(int size, boolean alongX) {
    List<Integer> places = new ArrayList<>();
    for (int place = 0; place < size; place++) {
      places.add(place);
    }
    int at = 0;
    while (!places.equals(List.of(at))) {
      int from = at;
      int to = Collections.max(places, Comparator.comparingInt(p -> gap(from, p, size)));
      String answer = alongX ? ask(to - from, 0) : ask(0, to - from);
      if (answer.equals("correct")) {
        return true;
      }
      places.removeIf(p -> (gap(to, p, size) < gap(from, p, size)) != answer.equals("hotter"));
      at = to;
    }
    return false;
  }

  public static void main(String[] args) {
    int rounds = INPUT.nextInt();
    int size = INPUT.nextInt();
    for (int round = 0; round < rounds; round++) {
      if (!ask(0, 0).equals("correct") && !search(size, true)) {
        search(size, false);
      }
    }
  }
}
