"""The Elo that tuning leaves missing on made-up landscapes, beside SPSA and Optuna's TPE."""

import importlib.util
import statistics
import subprocess
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from rig import BUILD, Row, output

SIMULATION = BUILD / "bench/tuning-simulation"
USUAL_WIDTH = 0.05
WIDTHS = [0.05, 0.08, 0.12, 0.16, 0.2, 0.25, 0.3, 0.4]
TPE_TRIALS = 200


@dataclass(frozen=True)
class Task:
    landscape: str
    parameters: int = 4
    games: int = 20_000
    mode: str = "self-play"
    runs: int = 20
    tpe_runs: int = 4  # Optuna takes seconds for each.

    def __str__(self) -> str:
        unit = "solo runs" if self.mode == "solo" else "games"
        return f"{self.landscape}, {self.parameters} parameters, {self.games:,} {unit}"

    def missing(self, method: str, *settings: object) -> float:
        printed = output(SIMULATION, self.landscape, self.parameters, self.mode, method,
                         self.games, self.runs, *settings)
        return statistics.median(map(float, printed.split()))


GAMES = [*map(Task, ["quadratic", "rotated", "skewed", "half-idle", "cliff", "integer"]),
         *(Task(name, 16, 100_000, runs=6, tpe_runs=2) for name in ["quadratic", "rotated"])]
SOLO = [Task(name, games=TPE_TRIALS, mode="solo", runs=4)
        for name in ["quadratic", "kinked", "rippled", "two-peaks", "rosenbrock"]]


def tpe_run(task: Task, seed: int) -> float:
    """The start is the first trial. Each trial meets the start, or plays the same solo case."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    mode = "solo" if task.mode == "solo" else "opponents"
    words = [str(SIMULATION), task.landscape, str(task.parameters), mode, "serve", str(seed)]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        assert game.stdin and game.stdout
        levels = list(map(int, game.stdout.readline().split()))
        study = optuna.create_study(direction="maximize",
                                    sampler=optuna.samplers.TPESampler(seed=seed))
        start = [count // 2 if count else 0.5 for count in levels]
        study.enqueue_trial({str(i): value for i, value in enumerate(start)})
        missing = []
        for _ in range(TPE_TRIALS):
            trial = study.ask()
            point = [trial.suggest_int(str(i), 0, count - 1) / (count - 1) if count
                     else trial.suggest_float(str(i), 0, 1) for i, count in enumerate(levels)]
            print(0, task.games // TPE_TRIALS, *point, file=game.stdin, flush=True)
            result, loss = map(float, game.stdout.readline().split())
            study.tell(trial, result)
            missing.append(loss)
    return missing[study.best_trial.number]


def tpe(task: Task) -> float:
    with ProcessPoolExecutor(2) as pool:
        seeds = range(1, task.tpe_runs + 1)
        return statistics.median(pool.map(tpe_run, [task] * task.tpe_runs, seeds))


def row(work: object, ours: float, peer: str, theirs: float, at_most: float | None) -> Row:
    return Row(f"tuning: {work}", f"{ours:.2f} missing", f"{peer}, {theirs:.2f}", ours / theirs,
               at_most=at_most)


def tuning() -> Iterator[Row]:
    if not importlib.util.find_spec("optuna"):
        raise SystemExit("The tuning group needs Optuna. On Debian, install python3-optuna.")
    ours = {task: task.missing("ours") for task in GAMES}
    spsa = {width: {task: task.missing("spsa", width) for task in GAMES} for width in WIDTHS}
    for task in GAMES:
        yield row(task, ours[task], "SPSA with the usual steps", spsa[USUAL_WIDTH][task], 0.333)
        yield row("the same", ours[task], "Optuna's TPE", tpe(task), 0.333)

    our_mean = statistics.geometric_mean(ours.values())
    means = {width: statistics.geometric_mean(spsa[width].values()) for width in WIDTHS}
    best = min(WIDTHS, key=lambda width: means[width])
    yield row("the geometric mean of those", our_mean, f"SPSA with the best width, {best}",
              means[best], 1)
    each_best = [min(spsa[width][task] for width in WIDTHS) for task in GAMES]
    yield row("the same", our_mean, "SPSA with the best width for each landscape",
              statistics.geometric_mean(each_best), None)
    for task in SOLO:
        yield row(task, task.missing("ours"), "Optuna's TPE", tpe(task), 1)
