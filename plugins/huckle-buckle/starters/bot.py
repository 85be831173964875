"""A Huckle Buckle seeker. It finds the treasure's column, then its row.

Input: `t size` once. Each round: print a start `x y`, then moves `a b`. Each is answered by
start (a start that missed), hotter, cooler, or correct, which ends the round.
"""


def ask(first: int, second: int) -> str:
    print(first, second, flush=True)
    return input().strip()


def gap(a: int, b: int, size: int) -> int:
    return min((a - b) % size, (b - a) % size)


def search(size: int, along_x: bool) -> bool:
    """Goes from 0 to the treasure's place on one axis. True if it found the treasure."""
    at = 0
    places = list(range(size))
    while places != [at]:
        to = max(places, key=lambda place: gap(at, place, size))
        answer = ask(to - at, 0) if along_x else ask(0, to - at)
        if answer == "correct":
            return True
        hotter = answer == "hotter"
        places = [p for p in places if (gap(to, p, size) < gap(at, p, size)) == hotter]
        at = to
    return False


def main() -> None:
    rounds, size = map(int, input().split())
    for _ in range(rounds):
        if ask(0, 0) != "correct" and not search(size, along_x=True):
            search(size, along_x=False)


main()
