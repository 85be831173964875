"""A Knockout bot for the duel protocol. Improve choose(), and print debugging to stderr."""

import sys

Cell = tuple[int, int]
MOVES: list[Cell] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]


def free_neighbours(cell: Cell, free: set[Cell]) -> list[Cell]:
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in MOVES if (x + dx, y + dy) in free]


def choose(me: Cell, opponent: Cell, free: set[Cell]) -> Cell:
    """The cell to step to: the one with the fewest ways on, but a dead end last."""
    return min(free_neighbours(me, free), key=lambda cell: len(free_neighbours(cell, free)) or 6)


def main() -> None:
    field: set[Cell] = set()
    free: set[Cell] = set()
    for line in sys.stdin:
        word, *rest = line.split()
        numbers = [int(text) for text in rest]
        if word == "duel":  # duel ROUNDS N
            n = numbers[1]
            side = range(-n, n + 1)
            field = {(x, y) for x in side for y in side if abs(x + y) <= n}
        elif word == "round":  # round SEAT
            free = set(field)
        elif word == "destroyed":  # destroyed X Y
            free.discard((numbers[0], numbers[1]))
        elif word == "turn":  # turn X Y OPPONENT_X OPPONENT_Y
            me, opponent = (numbers[0], numbers[1]), (numbers[2], numbers[3])
            free -= {me, opponent}
            x, y = choose(me, opponent, free)
            print(x - me[0], y - me[1], flush=True)
        # "win" and "lose" need no answer.


if __name__ == "__main__":
    main()
