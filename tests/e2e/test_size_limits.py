"""A tournament that is too large is refused at once, and `check` takes all that `run` does."""

import re

import pytest

from misbehaving import BIDS


def write_config(tourney, top, entrants, variants=1, build=""):
    """The entrants are variants of programs that bid 1, in tables of at most 1,000."""
    tourney.write("bot.sh", """
        #!/bin/sh
        while read -r word rest; do [ "$word" = bid ] || echo 1; done
        """, executable=True)
    tables = "".join(
        f"[[entrant]]\nname = 'from{first}'\ncommand = ['./bot.sh']\n{build}\n"
        f"params.n.sweep = {list(range(first, min(entrants, first + 1000)))}\n"
        for first in range(0, entrants, 1000))
    flaws = [f"none{number}" for number in range(variants)]
    return tourney.write("t.toml", f"{top}\nrounds = 2\n[game]\nplugin = '{BIDS}'\n"
                                   f"settings.flaw.sweep = {flaws}\n{tables}").name


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize("top, entrants, variants, cause", [
    ("format = 'round-robin'", 2000, 1, '1999000 pairings in one stage.*use format "swiss"'),
    ("format = 'round-robin'\nseats = 8", 2000, 1, "pairings in one stage"),
    ("format = 'swiss'", 2000, 501, "501000 pairings in one stage.*or variants$"),
    ("format = 'solo'", 2000, 251, "502000 pairings in one stage"),
    ("format = 'swiss'\nstages = 901", 2000, 1, "901,000 pairings in all its stages"),
    ("format = 'elimination'", 2000, 500, "999,500 pairings in all its stages"),
    ("format = 'swiss'\nstages = 4", 4, 1, "at most 3 Swiss stages"),
], ids=["round-robin", "8 seats", "swiss", "solo", "long swiss", "elimination", "stages"])
def test_too_large_a_tournament_is_refused_before_any_build(tourney, command, top, entrants,
                                                            variants, cause):
    config = write_config(tourney, top, entrants, variants, build="build = ['false']")
    assert re.search(f"t.toml:1: .*{cause}", tourney(command, config, status=2).stderr)
    assert not (tourney.folder / "tourney.db").exists()


@pytest.mark.parametrize("format", ["swiss", "elimination"])
def test_check_tries_every_entrant_of_stages_whose_round_robin_would_be_too_large(tourney, format):
    found = tourney.json("check", write_config(tourney, f"format = '{format}'", 33, 1000))
    assert len({row["subject"] for row in found if row["check"].startswith("keeps to")}) == 33


def test_check_tells_a_config_from_a_game_by_its_keys(tourney):
    (tourney.folder / write_config(tourney, "", 2)).rename(tourney.folder / "league.conf")
    tourney("run", "league.conf")
    assert "from0[n=1]" in tourney("check", "league.conf").stdout
    tourney.write("game.toml", "# No entrant yet.\n[game]\nname = 'knockout'\nsettings.n = 4\n")
    assert "All is well" in tourney("check", "game.toml").stdout
