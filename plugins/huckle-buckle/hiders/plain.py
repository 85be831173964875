"""A hider written to be read: the challenge as it is stated, with Euclidean distance."""

import random

SIZE = 100


def ask(prompt: str) -> tuple[int, int]:
    first, second = input(prompt).split()
    return int(first), int(second)


def gap(a: int, b: int) -> int:
    return min((a - b) % SIZE, (b - a) % SIZE)


def main() -> None:
    treasure_x, treasure_y = random.randrange(SIZE), random.randrange(SIZE)
    print("I answer hotter, cooler or correct.")
    x, y = ask("Start: ")
    before = None
    while distance := gap(x, treasure_x) ** 2 + gap(y, treasure_y) ** 2:
        if before is not None:
            print("hotter" if distance < before else "cooler")
        before = distance
        a, b = ask("Move: ")
        x, y = x + a, y + b
    print("correct")


main()
