"""One turn of lowest unique bid, for the referees that start the players themselves."""

import random
import subprocess


def scores_of(commands: list[str], seed: int) -> list[int]:
    """A seat that does not bid gets -1."""
    prize = random.Random(seed).randint(1, 5)
    bids = [subprocess.run(command.split(), input=f"{prize}\n", stdout=subprocess.PIPE,
                           text=True).stdout.strip() for command in commands]
    legal = [bid for bid in bids if bid in list("123456789")]
    best = min((bid for bid in legal if legal.count(bid) == 1), default=None)
    return [prize if bid == best else 0 if bid in legal else -1 for bid in bids]
