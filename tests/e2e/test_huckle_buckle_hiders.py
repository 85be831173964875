"""The hider checker, on real programs that keep and break the rules."""

import subprocess
import sys

import pytest

from harness import ROOT

GOLF = ROOT / "plugins/huckle-buckle/golf/hider.cpp"
HONEST = {
    "size": "100",
    "banner": "pass",
    "hide": "os.urandom(4)",
    "prompt": "''",
    "gap": "min(d % size, -d % size)",
    "distance": "dx * dx + dy * dy",
    "closer": "now < before",
    "hint": "pass",
    "say": "print(word)",
    "ending": "pass",
}
TEMPLATE = """
import os, sys, time
size = {size}
{banner}
tx, ty = divmod(int.from_bytes({hide}, "big") % size ** 2, size)
def say(word):
    {say}
def ask():
    sys.stdout.write({prompt})
    return map(int, input().split())
def distance(x, y):
    dx, dy = ({gap} for d in (x - tx, y - ty))
    return {distance}
x, y = ask()
now = distance(x, y)
if now:
    {hint}
while now:
    a, b = ask()
    x, y, before = (x + a) % size, (y + b) % size, now
    now = distance(x, y)
    if now:
        say("hotter" if {closer} else "cooler")
say("correct")
{ending}
"""


def judge(tourney, *command, games=6, size=100, status=0):
    return tourney("judge", "huckle-buckle", "--set", "role=hider", "--set", f"size={size}",
                   "--rounds-per-test", games, "--", *command, status=status).stdout


def hider(tourney, **changes):
    return sys.executable, "-S", tourney.write("hider.py", TEMPLATE.format(**HONEST | changes))


def failure(tourney):
    [row] = tourney.query("SELECT verdict, reason FROM results WHERE verdict != 'OK'")
    return row["verdict"], row["reason"]


@pytest.mark.parametrize("changes", [
    {},
    {"banner": "print('correct\\nhotter\\ncooler')", "prompt": "'Hotter, cooler or correct? '"},
    {"prompt": "'Move until you are correct:\\n'", "ending": "print('No more hotter or cooler')"},
    {"hint": "print('From now on I say if you get hotter:\\nhotter\\ncooler')"},
    {"say": "print('***', word.upper(), end='!')"},
    {"say": "print('cooler', file=sys.stderr); print(word)"},
    {"ending": "1 / 0"},
    {"hide": "str(int(time.time())).encode()"},
], ids=["plain", "banner", "prompt", "advice", "shouts", "stderr", "error exit", "clock"])
def test_a_conforming_hider_is_accepted(tourney, changes):
    assert "metrics that fit: euclidean." in judge(tourney, *hider(tourney, **changes))


@pytest.mark.parametrize("metric, distance", [("manhattan", "dx + dy"),
                                              ("chebyshev", "max(dx, dy)")])
def test_another_metric_is_accepted_and_named(tourney, metric, distance):
    assert f"metrics that fit: {metric}." in judge(tourney, *hider(tourney, distance=distance))


def test_a_start_that_hits_is_tried_in_a_small_room(tourney):
    printed = judge(tourney, *hider(tourney, size=2), size=2, games=80)
    assert "Untested: whether every cell" in printed


@pytest.mark.parametrize("changes, verdict, cause", [
    ({"closer": "now <= before"}, "WA", "equally far is cooler"),
    # Seeded, since where the treasure is decides which answer gives the lie away.
    ({"closer": "now <= before and (a or b)", "hide": "os.environ['TOURNEY_SEED'].encode()"},
     "WA", "it said hotter"),
    ({"gap": "abs(d)"}, "WA", "it said"),
    ({"hint": "say('cooler')"}, "WA", "gets no hint"),
    ({"say": "print(word.replace('hotter', 'warmer'))"}, "WA", "warmer"),
    ({"hide": "b'42'"}, "WA", "never varies"),
    ({"ending": "input()"}, "ILE", ""),
], ids=["standing", "ties", "no wrap", "hint", "warmer", "fixed", "no end"])
def test_a_broken_rule_fails_a_hider(tourney, changes, verdict, cause):
    judge(tourney, *hider(tourney, **changes), status=1)
    assert failure(tourney)[0] == verdict
    assert cause in failure(tourney)[1]


@pytest.mark.parametrize("source", [
    'input();print("correct")',
    'input();input();print("correct")',
    'input();input();print("cooler");input();print("correct")',
])
def test_giving_the_treasure_away_does_not_win(tourney, source):
    judge(tourney, sys.executable, "-c", source, status=1)
    assert failure(tourney)[0] == "WA"


def test_the_golf_entry_conforms_though_it_never_flushes(tourney):
    subprocess.run(["g++", "-w", GOLF, "-o", tourney.folder / "golfed"], check=True)
    printed = judge(tourney, "./golfed", games=40)
    assert "metrics that fit: manhattan." in printed
    tourney("verify")


def test_conforming_hiders_are_ranked_by_characters_ahead_of_a_shorter_cheat(tourney):
    tourney("run", ROOT / "configs/huckle-buckle-golf.toml", status=None)
    sheet = tourney("standings", "--format", "csv").stdout.splitlines()
    for line, expected in zip(sheet[1:], [{"golfed", "AC", str(len(GOLF.read_text()))},
                                          {"plain", "AC"}, {"cheat", "WA"}], strict=True):
        assert expected <= set(line.split(","))
