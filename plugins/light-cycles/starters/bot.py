"""A light cycle that heads the way with the longest clear run.

Input: `t size seats you` once. Each round: `size` rows of the arena, where `.` is free; then
`turn` and every rider's `x y` (-1 -1 once crashed) before each move; at last `end PLACE`.
"""

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def clear_run(free: set[tuple[int, int]], x: int, y: int, direction: str) -> int:
    dx, dy = STEPS[direction]
    run = 0
    while (x + dx * (run + 1), y + dy * (run + 1)) in free:
        run += 1
    return run


def main() -> None:
    rounds, size, _, you = map(int, input().split())
    for _ in range(rounds):
        free = {(x, y) for y in range(size) for x, sign in enumerate(input()) if sign == "."}
        while (words := input().split())[0] == "turn":
            heads = list(zip(map(int, words[1::2]), map(int, words[2::2])))
            free.difference_update(heads)
            print(max(STEPS, key=lambda way: clear_run(free, *heads[you], way)), flush=True)


main()
