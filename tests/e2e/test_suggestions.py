"""Each command that tourney suggests works as printed."""

import re
import shutil
import subprocess

import pytest

from harness import BUILD, ROOT
from leagues import league
from misbehaving import BIDS

BIDDER = "source = 'bids/bot.py'"
SOLVER = "source = 'package/submissions/accepted/halve.py'"


def follow(tourney, command):
    done = subprocess.run(command, shell=True, cwd=tourney.folder, env=tourney.env, text=True,
                          capture_output=True)
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


@pytest.mark.parametrize("keep_config", [True, False], ids=["config", "config deleted"])
@pytest.mark.parametrize("top, game, entrant, other", [
    ("", f"plugin = '{BIDS}'", "strategy = 'near'", "strategy = 'near'"),
    ("seats = 4\nopponent = 'jury'", "name = 'light-cycles'\nsettings.size = 6",
     "strategy = 'random'", "strategy = 'random'"),
    ("opponent = 'jury'", "name = 'knockout'\nsettings.n = 4",
     f"command = ['{BUILD}/bin/knockout-hugger']", "strategy = 'random'"),
    ("format = 'judge'", "package = 'package'", SOLVER, SOLVER),
    ("", "kind = 'codingame-old'\nreferee = 'bids/old_codingame.py'", BIDDER, BIDDER),
], ids=["plugin", "four seats", "one-seat protocol", "package", "referee"])
def test_the_match_that_compare_suggests_plays_what_it_lacked(tourney, top, game, entrant, other,
                                                              keep_config):
    shutil.copytree(ROOT / "configs/referees", tourney.folder, dirs_exist_ok=True)
    database = ("--db", "our games.db")
    for seed, name in enumerate(["it's mine", "yours"]):
        config = tourney.write("a league.toml", f'{top}\n[game]\n{game}\n'
                               f'[[entrant]]\nname = "{name}"\n{entrant}\n'
                               f'[[entrant]]\nname = "jury"\n{other}\n')
        tourney("run", config, "--seed", seed, "--rounds", 2, *database)
    if not keep_config:
        config.unlink()
    compare = ("compare", "it's mine", "yours", *database)
    advice = tourney(*compare, status=2).stderr
    if "referee" in game and not keep_config:
        assert "give `match` the game's TOML file" in advice
    else:
        follow(tourney, re.search("To play some: (.*)", advice)[1] + " --rounds 4")
        assert tourney.json(*compare)["rounds"] > 0


def test_compare_suggests_no_match_with_a_version_that_did_not_build(tourney):
    config = league(tourney, ["random", "hugger"], rounds=2)
    config.write_text(config.read_text() + "\n[[entrant]]\nsource = 'sent/*'")
    for source in ["#error unfinished\n", "int main(void) { return 0; }\n"]:
        tourney.write("sent/x.c", source)
        tourney("run", config)
    for words in [("x@1", "x@2"), ("x@2", "x@1"), ("random", "hugger", "--against", "x@1")]:
        told = tourney("compare", *words, status=2).stderr
        assert re.search(r"\. x@1 could not play: .*#error unfinished", told)
        assert "To play some" not in told


def test_after_a_match_of_ones_own_game_compare_can_load_it(tourney):
    tourney.write("bot.sh", """
        #!/bin/sh
        while read -r word rest; do [ "$word" = bid ] || echo 1; done
        """, executable=True)
    text = tourney("match", BIDS, "near", "./bot.sh", "--rounds", 20).stdout
    shown = follow(tourney, re.search("To see where they differ: (.*)", text)[1])
    assert "differ most" in shown and "is not shown" not in shown
