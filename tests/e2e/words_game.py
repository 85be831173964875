"""Sets up the game of tests/plugins/words.cpp, and a program that plays it."""

import sys

from harness import BUILD
from misbehaving import command, write_config

WORDS = BUILD / "tests/plugins/words.so"
NAPPER = 'strategy = "napper"'
BOT = """
import os, sys, time
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
def think_by_the_wall(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end: pass
with open("heard", "a", buffering=1) as heard:
    for line in sys.stdin:
        heard.write(line)
        word, *numbers = line.split()
        if word == "ready?":
            exec(sys.argv[1])
            print("ready", flush=True)
        if word == "go":
            exec(sys.argv[2])
            print(2, flush=True)
"""


def bot(move="", ready=""):
    """The keys of a program that runs this Python before each answer."""
    return command(sys.executable, "-S", "bot.py", ready, move) + '\nignore = ["heard"]\n'


def words(tourney, first, second=NAPPER, limits="", settings="", rounds=1):
    tourney.write("bot.py", BOT)
    return write_config(tourney, f'plugin = "{WORDS}"\nsettings = {{ {settings} }}',
                        {"bot": first, "jury": second},
                        f'opponent = "jury"\nswap_seats = false\nrounds = {rounds}', limits)


def heard(tourney):
    return (tourney.folder / "heard").read_text().splitlines()


def metrics(tourney, entrant):
    rows = tourney.query(f"SELECT name, value FROM metrics WHERE entrant = '{entrant}'")
    return {row["name"]: row["value"] for row in rows}
