"""The soak test for `tune`: under signals, it gives the trials and the test of an unbroken run."""

import random
import time

import pytest

from hills import EVERY_KIND, RIVAL, hill
from soak_processes import Orphans
from soak_signals import Disturber
from test_soak import KILLS, MIN_GAP, ROWS, SEED

STORED = ["SELECT * FROM trials ORDER BY trial", ROWS, "SELECT state FROM tournaments"]


@pytest.mark.parametrize("top", ["", 'opponent = "rival"\nisolate = true', "seats = 1"])
def test_a_tuning_under_signals_equals_an_unbroken_one(tourney, top):
    # Each generation has a new budget of retries.
    hill(tourney, EVERY_KIND, top=top + "\nkill_retries = 1000", others=RIVAL)
    words = ["tune", "hill.toml", "--seed", SEED, "--rounds", 200 if "isolate" in top else 20000]
    chance = random.Random(SEED)
    with Orphans() as orphans:
        began = time.monotonic()
        assert Disturber(tourney, orphans, chance).play([*words, "-j1", "--db", "unbroken.db"]) == 0
        gap = max(MIN_GAP / 4, (time.monotonic() - began) / 20)
        disturber = Disturber(tourney, orphans, chance, gap, 40 if KILLS else 12, {"referee": 0})
        assert disturber.play([*words, "-j3", "--db", "broken.db"]) == 0
    assert disturber.kills() > 0
    for sql in STORED:
        assert tourney.query(sql, "--db", "broken.db") == tourney.query(sql, "--db", "unbroken.db")
