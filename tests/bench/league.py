"""Benchmarks of a class of 300, in which everybody has sent ten versions."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from rig import TOURNEY, Row, fresh, output, query, seconds, side_by_side

STUDENTS, VERSIONS = 300, 10
STRATEGIES = ["random", "hugger", "voronoi"]
# A ladder's rounds are its whole budget, which grows with each version.
SHAPES = {"gauntlet": 'opponent = "jury"\nrounds = 40', "ladder": "rounds = {budget}",
          "round-robin": "rounds = 4"}


def play_term(shape: str) -> str:
    """Runs the class once for each version. A new memory limit makes a new version."""
    database, config = fresh(f"{shape}.db"), Path(f"{shape}.toml")
    for version in range(1, VERSIONS + 1):
        text = (f'format = "{shape}"\n{SHAPES[shape].format(budget=20_000 * version)}\n'
                'game = { name = "knockout", settings = { n = 6 } }\n'
                '[[entrant]]\nname = "jury"\nstrategy = "hugger"\n')
        for student in range(STUDENTS):
            text += (f'[[entrant]]\nname = "student{student}"\n'
                     f'strategy = "{STRATEGIES[(student + version) % len(STRATEGIES)]}"\n'
                     f'limits = {{ memory = "{512 + version}MiB" }}\n')
        config.write_text(text)
        output(TOURNEY, "run", config, "--quiet", "--jobs=2", f"--db={database}")
    return database


def seconds_unread(*words: object) -> float:
    """Does not read the output, which can be tens of megabytes."""
    began = time.perf_counter()
    subprocess.run(list(map(str, words)), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def peak_mebibytes(*words: object) -> float:
    # Linux counts a child's peak from its parent's size, so a small new process is the parent.
    parent = ("import resource, subprocess, sys\n"
              "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
              "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
    return int(output(sys.executable, "-S", "-c", parent, *words)) / 1024


def standings_rows(shape: str, database: str, *flags: str) -> Iterator[Row]:
    words = [TOURNEY, "standings", f"--db={database}", *flags]
    pairings = query(database, "SELECT count(*) AS n FROM pairing")["n"]
    took, = side_by_side(lambda: seconds_unread(*words), repeats=3)
    yield Row(f"`{' '.join(['standings', *flags])}` of a class's {shape}, in seconds",
              f"{pairings:,} pairings", "", took, "", at_most=1)
    yield Row("the same, in MiB", "", "", peak_mebibytes(*words), "", at_most=100)


def class_rows(shape: str) -> Iterator[Row]:
    database = play_term(shape)
    yield from standings_rows(shape, database)
    yield from standings_rows(shape, database, "--json")
    yield Row("`publish` of the same, in seconds", "", "",
              seconds(TOURNEY, "publish", f"--db={database}", "-o", f"{shape}-site"), "",
              at_most=60)
    fresh(database)


def class_gauntlet() -> Iterator[Row]:
    yield from class_rows("gauntlet")


def class_leagues() -> Iterator[Row]:
    """These take minutes to play."""
    yield from class_rows("ladder")
    yield from class_rows("round-robin")
