"""Prints each measurement beside its baseline and target, as a Markdown table.

Exits 1 if a target is missed.
"""

import argparse
import os
import sys
import tempfile

import chess
import ladder
import league
import playing
import storing
import tuning
import tuning_speed
from rig import BUILD, Row

USUAL = [playing.libraries, playing.executables, playing.scaling, playing.sandbox,
         playing.champions, storing.growth, storing.statistics, storing.merging, storing.pages,
         ladder.ladder, league.class_gauntlet, tuning_speed.tuning_speed, tuning.tuning,
         chess.chess_engines]
LONG = [league.class_leagues, storing.hundred_million]
GROUPS = {group.__name__: group for group in [*USUAL, *LONG]}


def line_of(row: Row) -> str:
    target = ""
    if row.at_most is not None:
        target = f"≤ {row.at_most:g}{row.unit}"
    if row.at_least is not None:
        target = f"≥ {row.at_least:g}{row.unit}"
    if not row.met():
        target += " **missed**"
    figure = f"{row.figure:.2f}" if isinstance(row.figure, float) else row.figure
    return f"| {row.work} | {row.measured} | {row.baseline} | {figure}{row.unit} | {target} |"


def main() -> int:
    parser = argparse.ArgumentParser("scripts/bench")
    parser.add_argument("--full", action="store_true", help="also the long groups, in 6 GB of disk")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no group {', '.join(unknown)}")
    groups = [GROUPS[name] for name in arguments.groups]
    groups = groups or (list(GROUPS.values()) if arguments.full else USUAL)

    print("| Work | Measured | Baseline | Result | Target |\n|---|---|---|---|---|")
    all_met = True
    # Beside the build, since /tmp is often memory and a database belongs on a disk.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=BUILD) as folder:
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = folder
        for group in groups:
            for row in group():
                print(line_of(row), flush=True)
                all_met = all_met and row.met()
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
