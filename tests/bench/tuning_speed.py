"""How fast `tune` plays with libraries, beside `run`, and how its memory grows."""

import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rig import BUILD, ROOT, TOURNEY, Row, fresh, peak_kib, run, seconds, side_by_side

HILL = f"""
[game]
plugin = "{BUILD}/tests/tuning/hill.so"
[[entrant]]
name = "mine"
strategy = "climber"
params = {{ x = {{ tune = [0.0, 1.0] }}, steps = {{ tune = [1, 8] }} }}
[[entrant]]
strategy = "climber"
"""


def tune_words(config: str, rounds: int) -> list[str]:
    return [str(TOURNEY), "tune", config, "--quiet", f"--rounds={rounds}", "--jobs=2",
            f"--db={fresh('tune.db')}"]


def tune(config: str, rounds: int) -> float:
    return seconds(*tune_words(config, rounds))


def peak_mebibytes(config: str, rounds: int) -> float:
    most = 0
    with subprocess.Popen(tune_words(config, rounds), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            most = max(most, sum(peak_kib(process.pid).values()))
            time.sleep(0.02)
    if process.returncode != 0:
        raise SystemExit(f"tune exited with {process.returncode}")
    return most / 1024


def tuning_speed() -> Iterator[Row]:
    Path("hill.toml").write_text(HILL)
    Path("duel.toml").write_text((ROOT / "configs/tune-knockout.toml").read_text().replace(
        'strategy = "hugger"', 'strategy = "voronoi"'))
    for name, config, rounds in [("Knockout's `voronoi`", "duel.toml", 20_000),
                                 ("a game of two moves", "hill.toml", 20_000),
                                 ("a game of two moves", "hill.toml", 2_000_000)]:
        tuned, plain = side_by_side(partial(tune, config, rounds), partial(run, config, rounds),
                                    repeats=3)
        yield Row(f"`tune` of {name}, {rounds:,} rounds: rounds a second", f"{tuned:.2f} s",
                  f"`run`, {plain:.2f} s", plain / tuned, at_least=0.5)
    small, large = (peak_mebibytes("hill.toml", rounds) for rounds in (2_000_000, 20_000_000))
    yield Row("peak memory of `tune`, 2·10^7 rounds", f"{large:.1f} MiB",
              f"2·10^6 rounds, {small:.1f} MiB", large / small, at_most=1.1)
