"""Draws the soak test's tournaments from a seed. It prefers choices that it has not made yet."""

import itertools
import random
from dataclasses import dataclass, field

from misbehaving import BIDS


@dataclass(frozen=True)
class Game:
    name: str
    speaks: str  # the `game` parameter of tests/soak/player.c
    table: dict  # its [game]
    seats: tuple
    round_ms: float  # roughly, in an optimised build
    strategies: tuple = ()

    @property
    def is_plugin(self):
        return bool(self.strategies)

    @property
    def starts_players(self):
        return self.name in ("codingame", "play-game", "atcoder", "topcoder")

    @property
    def has_scores(self):
        return self.name == "huckle-buckle" or "payoff" in self.table

    @property
    def has_interactor(self):
        return self.name in ("package", "testlib", "code-jam")


def refereed(kind, script, seats, round_ms, **more):
    table = {"kind": kind, "referee": f"python3 -S {script}", **more}
    return Game(kind, script.partition("/")[0], table, seats, round_ms)


GAMES = [
    Game("knockout", "knockout", {"name": "knockout", "settings": {"n": 6}}, (2,), 0.3,
         ("random", "hugger", "voronoi")),
    Game("light-cycles", "light-cycles", {"name": "light-cycles", "settings": {"size": 10}},
         (2, 4), 0.2, ("random", "voronoi")),
    Game("huckle-buckle", "huckle-buckle", {"name": "huckle-buckle", "settings": {"size": 4}},
         (1,), 0.15, ("walker", "halver")),
    Game("chess", "chess", {"name": "chess", "settings": {"openings": "pawns.epd", "max_moves": 2,
                                                          "resign_score": 100}},
         (2,), 0.3, ("random", "minimax")),
    Game("bids", "bids", {"plugin": str(BIDS)}, (1, 2, 3), 0.1, ("near",)),
    Game("package", "guess", {"package": "package"}, (1,), 25),
    refereed("testlib", "guess/interactor.py", (1,), 40, inputs="guess/in",
             checker="python3 -S guess/checker.py"),
    refereed("code-jam", "guess/judge.py 1", (1,), 20),
    refereed("atcoder", "guess/tester.py", (1,), 30, inputs="guess/in", payoff="low-score",
             input_fields=["secret"]),
    refereed("topcoder", "guess/marathon.py", (1,), 30, payoff="low-score"),
    refereed("lines", "bids/referee.py", (2, 3), 25, payoff="high-score"),
    refereed("codingame-old", "bids/old_codingame.py", (2,), 12),
    refereed("codingame", "bids/codingame.py -p1 {p1} -p2 {p2} -p3 {p3} -d seed={seed}", (2, 3),
             35),
    refereed("play-game", "bids/play_game.py", (2,), 35),
]

# The verdict that each fault of tests/soak/player.c earns where tourney starts the player.
VERDICTS = {"none": "OK", "thread": "OK", "note": "OK", "child": "OK", "crash": "RE",
            "exit-137": "RE", "self-kill": "RE", "illegal": "WA", "loop": "TLE", "sleep": "ILE",
            "flood": "OLE"}
# The same for the modes of tests/faulty/library.c.
LIBRARY_VERDICTS = {"null": "RE", "illegal": "WA"}
ALL_MEET = ("round-robin", "ladder")
SLOW_FAULTS = ("loop", "sleep")

CHOICES = {
    "game": [game.name for game in GAMES],
    "seats": [1, 2, 3, 4],
    "format": ["solo", "judge", "round-robin", "gauntlet", "swiss", "elimination", "ladder"],
    "command": ["run", "match", "judge"],
    "stop": ["none", "betting", "sprt", "time", "first failure"],
    "objective": ["mean", "relative", "log", "wins"],
    "tables": ["one size", "mixed", "shared"],
    "opponents": [1, 2],
    "shards": [1, 3],
    "watch": [False, True],
    "jobs": [1, 2, 3, 5],
    "batch": [1, 4, 25],
    "cases": ["all", "some"],
    "measure": ["cpu", "wall"],
    "clock": ["", "60+1", "3/60"],
    "form": ["library", "isolated", "sandboxed library", "command", "sandboxed command", "source",
             "sandboxed source"],
    "fault": list(VERDICTS),
    "library": ["faulty"],
}
LIBRARY_FORMS = ("library", "isolated", "sandboxed library")


@dataclass
class Entrant:
    form: str
    fault: str = "none"
    strategy: str = ""
    params: dict = field(default_factory=dict)

    @property
    def sandboxed(self):
        return self.form.startswith("sandboxed")


@dataclass
class Tournament:
    number: int
    seed: int = 0
    game: Game = None
    seats: int = 0
    format: str = ""
    command: str = ""
    stop: str = ""
    objective: str = "wins"
    tables: str = "one size"
    opponents: int = 1
    shards: int = 1
    watch: bool = False
    jobs: int = 1
    batch: int = 1
    cases: str = "all"
    measure: str = "cpu"
    clock: str = ""
    entrants: list = field(default_factory=list)
    choices: set = field(default_factory=set)  # pairs of a key of CHOICES and one of its values

    def has_fault(self, *faults):
        return any(entrant.fault in faults for entrant in self.entrants)


class Draw:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.used = set()
        self.drawn = None

    def __iter__(self):
        numbers = itertools.count(1)
        while True:
            for game in self.chance.sample(GAMES, len(GAMES)):
                number = next(numbers)
                best = max((self.draw(number, game) for _ in range(30)),
                           key=lambda drawn: len(drawn.choices - self.used))
                self.used |= best.choices
                yield best

    def draw(self, number, game):
        self.drawn = Tournament(number, self.chance.randrange(10**6), game)
        self.pick("game", [game.name])
        self.draw_rules(self.drawn, game)
        self.draw_entrants(self.drawn, game)
        return self.drawn

    def pick(self, key, allowed=None):
        value = self.chance.choice(allowed or CHOICES[key])
        self.drawn.choices.add((key, value))
        return value

    def draw_rules(self, drawn, game):
        drawn.seats = self.pick("seats", game.seats)
        formats = ["round-robin", "gauntlet", "ladder"]
        formats += ["swiss", "elimination"] * (drawn.seats == 2)
        if drawn.seats == 1:
            formats = ["solo"] + ["judge"] * (game.name != "bids")
        drawn.format = self.pick("format", formats)
        staged = drawn.format in ("swiss", "elimination", "ladder")
        # Only a config can raise the budget of retries, so `run` gets most kills of players.
        other = "judge" if drawn.format == "judge" else "match"
        drawn.command = self.pick("command", ["run"] if staged else ["run", "run", "run", other])

        if drawn.format == "judge":
            stops = ["none"] + ["first failure"] * (game.name != "package")
        elif drawn.command == "match":
            stops = ["betting", "time"] + ["sprt"] * (drawn.seats <= 2)
        else:
            stops = ["none", "none"] + ["betting", "sprt"] * (not staged)
        drawn.stop = self.pick("stop", stops)
        drawn.objective = self.pick("objective", None if game.has_scores else ["wins"])
        tables = ["one size", "mixed"] + ["shared"] * (drawn.format in ALL_MEET)
        drawn.tables = self.pick("tables", tables if drawn.seats > 2 else ["one size"])
        has_pool = drawn.format == "gauntlet" and drawn.stop != "sprt"
        drawn.opponents = self.pick("opponents", [1, 2] if has_pool else [1])
        may_shard = drawn.command == "run" and drawn.stop == "none" and not staged
        drawn.shards = self.pick("shards", [1, 1, 3] if may_shard else [1])
        may_watch = drawn.command == "run" and drawn.shards == 1
        drawn.watch = self.pick("watch", [False, False, True] if may_watch else [False])
        drawn.jobs = self.pick("jobs")
        drawn.batch = self.pick("batch", [1, 4, 25] if game.is_plugin else [1])
        may_pick = not game.is_plugin and not staged and drawn.command != "judge"
        drawn.cases = self.pick("cases", ["all", "some"] if may_pick else ["all"])
        drawn.measure = self.pick("measure", ["cpu"] if game.is_plugin else ["cpu", "wall"])
        may_have_clock = game.is_plugin or game.name == "lines"
        drawn.clock = self.pick("clock", ["", "", "60+1", "3/60"] if may_have_clock else [""])

    def draw_entrants(self, drawn, game):
        if drawn.command == "judge":
            count = 1
        elif (drawn.command == "match" and drawn.stop == "sprt") or drawn.tables == "shared":
            count = 2
        else:
            count = max(drawn.seats, self.chance.randint(3, 5 if game.is_plugin else 3))
        forms = [form for form in CHOICES["form"] if game.is_plugin or form not in LIBRARY_FORMS]
        if drawn.command != "run":
            # A command line sandboxes or isolates all entrants or none.
            sandbox = self.chance.random() < 0.5
            forms = [form for form in forms
                     if form.startswith("sandboxed") == sandbox and form != "isolated"
                     and (drawn.command == "match" or form.endswith("command"))]
        for _ in range(count):
            form = self.pick("form", forms)
            make = self.draw_library if form in LIBRARY_FORMS else self.draw_program
            drawn.entrants.append(make(drawn, game, form))

    def draw_library(self, drawn, game, form):
        if game.name == "bids" and drawn.command == "run":
            self.pick("library")
            mode = self.chance.choice(list(LIBRARY_VERDICTS))
            return Entrant(form, mode, params={"mode": mode})
        return Entrant(form, strategy=self.chance.choice(game.strategies))

    def draw_program(self, drawn, game, form):
        faults = ["none", "none", "crash", "exit-137", "illegal", "thread"]
        if form.endswith("source"):
            faults.append("note")
        if form.startswith("sandboxed"):
            faults.append("child")  # elsewhere it may outlive a runner and worker killed together
        if not game.starts_players and not game.has_interactor:
            faults.append("flood")  # another referee's log would hold a varying part of it
        # These take time, so only an entrant that plays few pairings has them.
        if drawn.command == "run" and drawn.format not in ALL_MEET and not drawn.entrants:
            faults += SLOW_FAULTS
            if drawn.shards == 1:
                faults.append("self-kill")  # each shard has a budget of its own
        fault = self.pick("fault", faults)
        period = 10**9 if fault in SLOW_FAULTS else drawn.batch * (20 if game.is_plugin else 3)
        return Entrant(form, fault, params={"game": game.speaks, "fault": fault, "period": period,
                                            "move": self.chance.randint(1, drawn.batch)})
