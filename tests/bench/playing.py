"""Benchmarks of play: how fast rounds are played, and how strong the champions are."""

import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from rig import (BUILD, ROOT, TOURNEY, Row, fresh, gauntlet, output, query, report_of, run,
                 seconds, side_by_side)

HUGGER = BUILD / "bin/knockout-hugger"


def libraries() -> Iterator[Row]:
    rounds = 5_000_000
    config = gauntlet("random", 'strategy = "random"')
    ours, bare = side_by_side(lambda: run(config, rounds),
                              lambda: report_of("knockout-bare-loop", rounds)["seconds"])
    yield Row("5·10^6 library rounds, 2 jobs, every replay stored", f"{ours:.2f} s",
              f"bare loop, {bare:.2f} s", ours / bare, at_most=1.5)


def exchange_us(config: str) -> float:
    took = run(config, 2500, jobs=1)
    moves = query("run.db", "SELECT sum((plies + 1) / 2) AS n FROM results WHERE seat = 0")["n"]
    return float(took / moves * 1e6)


def python_exchange_us() -> float:
    began = time.perf_counter()
    moves = int(output(sys.executable, Path(__file__).with_name("python_referee.py"), 1000, HUGGER))
    return (time.perf_counter() - began) / moves * 1e6


def executables() -> Iterator[Row]:
    program = f'command = ["{HUGGER}"]'
    usual, long_lived, isolated, floor, script = side_by_side(
        lambda: exchange_us(gauntlet("usual", program)),
        lambda: exchange_us(gauntlet("long", program, keys="batch = 2500")),
        lambda: exchange_us(gauntlet("isolated", 'strategy = "hugger"\nisolate = true')),
        lambda: report_of("pipe-floor", 100_000)["seconds"] * 10,
        python_exchange_us)
    pipe = f"pipe round trip, {floor:.1f} µs"
    yield Row("an exchange with an executable, 50 rounds a process", f"{usual:.1f} µs", pipe,
              usual / floor, at_most=1.2)
    yield Row("the same, restarted only after a loss", f"{long_lived:.1f} µs", pipe,
              long_lived / floor, at_most=1.2)
    yield Row("the first of those, times faster", f"{usual:.1f} µs",
              f"Python referee, {script:.1f} µs", script / usual)
    yield Row("an exchange with an isolated library", f"{isolated:.1f} µs", pipe, isolated / floor)
    yield from validator()


def validator() -> Iterator[Row]:
    queries = 150_000
    talker = Path(__file__).with_name("talker.c").read_text()
    for name, text in {
        "problem.yaml": "problem_format_version: 2025-09\nname: Talk\ntype: interactive\n"
                        "limits:\n  time_limit: 20\n",
        "data/secret/1.in": f"{queries}\n",
        "data/secret/1.ans": "",
        "output_validator/talker.c": talker,
        "submissions/accepted/talker.c": talker,
    }.items():
        Path("talk", name).parent.mkdir(parents=True, exist_ok=True)
        Path("talk", name).write_text(text)

    def judge(*words: str) -> float:
        return seconds(TOURNEY, "judge", "talk", "--db", fresh("judge.db"), "--jobs=1", *words)

    def crossed_pipes(*relay: list[str]) -> float:
        """The validator and the solution, each followed by the relay if there is one."""
        ring = [["./talker", "talk/data/secret/1.in"], *relay, ["./talker"], *relay]
        pipes, core = [os.pipe() for _ in ring], {min(os.sched_getaffinity(0))}
        began = time.perf_counter()
        sides = [subprocess.Popen(words, stdin=pipes[at - 1][0], stdout=pipes[at][1],
                                  preexec_fn=lambda: os.sched_setaffinity(0, core))
                 for at, words in enumerate(ring)]
        for reads, writes in pipes:
            os.close(reads)
            os.close(writes)
        if [side.wait() for side in sides] != [42] + [0] * (len(ring) - 1):
            raise SystemExit("the programs on crossed pipes failed")
        return time.perf_counter() - began

    output("cc", "-O2", "-o", "talker", "talk/output_validator/talker.c")
    judge("--submissions")  # This builds the package's programs.
    direct, relayed, floor, copied = side_by_side(
        lambda: judge("--submissions"), lambda: judge("--", "./talker"), crossed_pipes,
        lambda: crossed_pipes(["cat"]))
    pipes = f"crossed pipes on one core, {floor:.2f} s"
    yield Row("150,000 queries under a package's validator, with `--submissions`",
              f"{direct:.2f} s", pipes, direct / floor, at_most=1.5)
    yield Row("the same for one solution, whose dialogue is stored", f"{relayed:.2f} s", pipes,
              relayed / floor, at_most=1.5)
    yield Row("the same two programs with `cat` between them, and no tourney", f"{copied:.2f} s",
              pipes, copied / floor)


def scaling() -> Iterator[Row]:
    config = gauntlet("compute", 'strategy = "voronoi"')
    two, one = side_by_side(lambda: run(config, 4000), lambda: run(config, 4000, jobs=1))
    yield Row("2 jobs with players that compute, times faster", f"{two:.2f} s",
              f"1 job, {one:.2f} s", one / two, at_least=1.8)


def sandbox() -> Iterator[Row]:
    def judge(*flags: str) -> float:
        return seconds(TOURNEY, "judge", "knockout", "--db", fresh("judge.db"), *flags, "--",
                       BUILD / "bin/knockout-champion")

    confined, free = side_by_side(lambda: judge("--sandbox"), judge)
    yield Row("a full `judge` of `champion` in the sandbox", f"{confined:.2f} s",
              f"unconfined, {free:.2f} s", confined / free, at_most=1.2)


def champions() -> Iterator[Row]:
    seed = secrets.randbits(32)
    took = run(gauntlet("champion", 'strategy = "champion"', keys=f"seed = {seed}"), 1_000_000)
    lost = query("run.db", "SELECT losses FROM standings WHERE entrant = 'bot0'")["losses"]
    yield Row("Knockout `champion`, rounds lost of 10^6", f"fresh seed {seed}, {took:.0f} s", "",
              lost, "", at_most=0)
    speed = report_of("knockout-champion-speed")
    yield Row("its move on bitboards, times faster", f"{speed['bitboards_us']:.2f} µs",
              f"queue search, {speed['queue_us']:.1f} µs",
              speed["queue_us"] / speed["bitboards_us"], at_least=8)

    took = run(str(ROOT / "configs/huckle-buckle.toml"), 10_000)
    found = query("run.db", "SELECT avg(score) AS mean, max(score) AS worst FROM results "
                            "WHERE entrant = 'champion'")
    yield Row("Huckle Buckle `champion`, mean guesses", f"all treasures, {took:.1f} s",
              "the bound, 13.36", found["mean"], "", at_most=14.2)
    yield Row("its worst case", "", "the bound, 15", found["worst"], "", at_most=16)
