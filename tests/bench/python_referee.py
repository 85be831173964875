"""The script that a contestant would write: ROUNDS of Knockout against COMMAND, 50 to a process.

It has no limits and stores nothing. It prints the number of moves that it read.
"""

import random
import subprocess
import sys

N = 20
MOVES = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
Cell = tuple[int, int]


def legal_moves(cell: Cell, blocked: set[Cell]) -> list[Cell]:
    x, y = cell
    return [(dx, dy) for dx, dy in MOVES if (x + dx, y + dy) not in blocked
            and max(abs(x + dx), abs(y + dy), abs(x + dx + y + dy)) <= N]


def play_round(bot: "subprocess.Popen[str]") -> tuple[int, bool]:
    """The moves read, and whether the bot won."""
    assert bot.stdin and bot.stdout
    mine, jury = (-N // 2, 0), (N // 2, 0)
    blocked = {mine, jury}
    moves = 0
    while legal_moves(mine, blocked):
        dx, dy = map(int, bot.stdout.readline().split())
        moves += 1
        if (dx, dy) not in legal_moves(mine, blocked):
            break
        mine = (mine[0] + dx, mine[1] + dy)
        blocked.add(mine)
        options = legal_moves(jury, blocked)
        if not options:
            print("win", file=bot.stdin, flush=True)
            return moves, True
        dx, dy = random.choice(options)
        jury = (jury[0] + dx, jury[1] + dy)
        blocked.add(jury)
        print("move", dx, dy, file=bot.stdin, flush=True)
    return moves, False


def main(rounds: int, command: list[str]) -> None:
    random.seed(1)
    moves = 0
    while rounds > 0:
        batch = min(50, rounds)
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True) as bot:
            print(batch, N, file=bot.stdin, flush=True)
            for _ in range(batch):
                made, won = play_round(bot)
                moves, rounds = moves + made, rounds - 1
                if not won:
                    break
            bot.kill()
    print(moves)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
