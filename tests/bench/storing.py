"""Benchmarks of storage: the cost to store, read, merge and show many rounds."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from rig import (ROOT, TOURNEY, Footprint, Row, fresh, gauntlet, output, report_of, run, run_words,
                 seconds, side_by_side, watched_run)

sys.path.append(str(ROOT / "tests/e2e"))


def random_rounds() -> str:
    return gauntlet("random", 'strategy = "random"')


def growth() -> Iterator[Row]:
    small = watched_run(random_rounds(), 1_000_000, "small.db")
    large = watched_run(random_rounds(), 10_000_000, "large.db")
    yield Row("peak memory of all our processes, 10^7 rounds", f"{large.mebibytes:.1f} MiB",
              f"10^6 rounds, {small.mebibytes:.1f} MiB", large.mebibytes / small.mebibytes,
              at_most=1.1)
    yield Row("the same, in MiB", "", "", large.mebibytes, "", at_most=128)
    yield Row("database bytes a round", "10^7 rounds", "", large.bytes_a_round, "", at_most=100)
    run(random_rounds(), 100_000, "small.db")
    many, few = side_by_side(lambda: seconds(TOURNEY, "standings", "--db", "large.db"),
                             lambda: seconds(TOURNEY, "standings", "--db", "small.db"), repeats=15)
    yield Row("`standings` at 10^7 rounds", f"{many * 1000:.1f} ms",
              f"at 10^5, {few * 1000:.1f} ms", many / few, at_most=2)


def statistics() -> Iterator[Row]:
    yield Row("ratings for 500 entrants, in seconds", "", "", report_of("ratings-speed"), "",
              at_most=1)
    run(gauntlet("paired", 'strategy = "random"', 'strategy = "hugger"'), 1_000_000)
    scan = "SELECT sum(seed % 2), sum(rank), sum(plies) FROM results WHERE seat = 0"
    compared, read = side_by_side(
        lambda: seconds(TOURNEY, "compare", "--db", "run.db", "bot0", "bot1"),
        lambda: seconds("sqlite3", "run.db", scan))
    yield Row("`compare` over 10^6 paired rounds", f"{compared:.2f} s",
              f"sqlite3 reads them from `results`, {read:.2f} s", compared / read, at_most=1.5)


def merging() -> Iterator[Row]:
    rounds, shards = 2_000_000, ["shard1.db", "shard2.db"]
    for number, shard in enumerate(shards, 1):
        output(*run_words(random_rounds(), rounds, shard), f"--shard={number}/2")
    merged, played = side_by_side(
        lambda: seconds(TOURNEY, "merge", "--db", fresh("merged.db"), *shards),
        lambda: run(random_rounds(), rounds))
    yield Row("merging 2·10^6 rounds", f"{merged:.2f} s", f"playing them, {played:.2f} s",
              merged / played, at_most=1)


@contextlib.contextmanager
def served(database: str) -> Iterator[str]:
    words = [str(TOURNEY), "serve", "--port=0", f"--db={database}"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def pages() -> Iterator[Row]:
    from pages import chromium

    if not Path("large.db").exists():
        run(random_rounds(), 10_000_000, "large.db")
    with chromium() as browser:
        def opening(url: str) -> float:
            began = time.perf_counter()
            browser.open(url)
            return time.perf_counter() - began

        with served("large.db") as url:
            took, = side_by_side(lambda: opening(url))
        yield Row("the live page opens at 10^7 rounds, in seconds", "headless Chromium", "", took,
                  "", at_most=1)

        def more_rounds(watched: bool) -> float:
            run(random_rounds(), 1000, "live.db")
            with served("live.db") as url:
                browser.open(url) if watched else browser.driver.get("about:blank")
                took = seconds(TOURNEY, "run", random_rounds(), "--rounds=1e7", "--db=live.db")
                browser.driver.get("about:blank")
            return took

        beside, alone = side_by_side(lambda: more_rounds(True), lambda: more_rounds(False),
                                     repeats=3)
        yield Row("10^7 rounds with that page open", f"{beside:.1f} s", f"closed, {alone:.1f} s",
                  beside / alone, at_most=1.05)


def hundred_million() -> Iterator[Row]:
    def short_runs() -> list[Footprint]:
        return [watched_run(random_rounds(), 10_000_000, "large.db") for _ in range(3)]

    # One short run is too noisy a baseline, so it is the median of several on both sides.
    before = short_runs()
    large = watched_run(random_rounds(), 100_000_000, "huge.db")
    fresh("huge.db")
    os.sync()
    small = before[-1]
    steady = median(one.seconds for one in [*before, *short_runs()])
    yield Row("time a round at 10^8 rounds", f"{large.seconds:.0f} s in all",
              f"10^7 rounds, {steady:.1f} s", large.seconds / steady / 10, at_most=1.15)
    yield Row("size a round at 10^8", f"{large.bytes_a_round:.1f} bytes",
              f"10^7, {small.bytes_a_round:.1f} bytes", large.bytes_a_round / small.bytes_a_round,
              at_most=1.1)
    yield Row("peak memory at 10^8", f"{large.mebibytes:.1f} MiB",
              f"10^7, {small.mebibytes:.1f} MiB", large.mebibytes / small.mebibytes, at_most=1.1)
