"""`tourney games`, and every folder that `tourney new` can write."""

import csv
import shutil

import pytest

from harness import ROOT

GAMES = sorted(folder.parent.name for folder in ROOT.glob("plugins/*/starters"))
LANGUAGES = ["cpp", "python", "java", "rust", "js"]


def play_cleanly(tourney, folder):
    tourney("run", f"{folder}/tourney.toml", "--rounds", 10)
    [mine] = tourney.query("SELECT * FROM standings WHERE entrant = 'mine'")
    assert mine["rounds"] >= 10
    assert mine["faults"] == 0
    return mine


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_new_bot_plays_as_it_is(tourney, game, language):
    tourney("new", "bot", game, "--lang", language)
    play_cleanly(tourney, f"{game}-bot")


@pytest.mark.parametrize("game", GAMES)
def test_a_new_plugin_plays_as_it_is(tourney, game):
    tourney("new", "plugin", game, "--dir", "my folder/inner")
    play_cleanly(tourney, "my folder/inner")


def test_a_new_game_is_short_and_whole(tourney):
    tourney("new", "game", "pebbles")
    folder = tourney.folder / "pebbles"
    assert sum(len(file.read_text().splitlines()) for file in folder.iterdir()) < 150
    mine = play_cleanly(tourney, "pebbles")
    assert mine["wins"] > mine["losses"]
    assert tourney.query("SELECT DISTINCT game FROM results") == [{"game": "pebbles"}]
    tourney("check", "pebbles/game.cpp")
    [case] = tourney.query("SELECT min(round_id) AS id FROM results")
    assert "<svg" in tourney("replay", case["id"], "--svg", "--game", "pebbles/game.cpp").stdout
    moves = tourney("replay", case["id"], "--moves", "--game", "pebbles/game.cpp").stdout
    assert " from heap " in moves
    assert "no difference" in tourney("verify", "--game", "pebbles/tourney.toml").stdout

    refused = tourney("new", "bot", "pebbles/game.cpp", status=2)
    assert "pebbles/starters/bot.py" in refused.stderr
    tourney.write("pebbles/starters/protocol", "lines\r\n")
    shutil.copy(folder / "bot.py", folder / "starters")
    tourney("new", "bot", "pebbles/game.cpp")
    (tourney.folder / "tourney.db").unlink()
    play_cleanly(tourney, "pebbles-bot")


def test_nothing_is_written_if_one_file_would_be_overwritten(tourney):
    kept = tourney.write("here/tourney.toml", "mine")
    refused = tourney("new", "bot", "knockout", "--dir", "here", status=2)
    assert "here/tourney.toml is already there" in refused.stderr
    assert list(kept.parent.iterdir()) == [kept]
    assert kept.read_text() == "mine"


@pytest.mark.parametrize("words, cause", [
    (["bot", "knokout"], "knockout"),
    (["bot", "knockout", "--lang", "pyton"], 'did you mean "python"'),
    (["plugin", "knockout", "--lang", "java"], "C++"),
    (["game", "../escape"], "letters, digits"),
    (["game", 'a"b'], "letters, digits"),
])
def test_a_wrong_request_names_its_cause_and_writes_nothing(tourney, words, cause):
    assert cause in tourney("new", *words, status=2).stderr
    assert list(tourney.folder.iterdir()) == []


def test_every_game_is_listed(tourney):
    listed = [row["name"] for row in tourney.json("games") if row["kind"] == "game"]
    assert listed == sorted(file.parent.name for file in ROOT.glob("plugins/*/plugin.cpp"))
    overview = tourney("games").stdout
    assert all(word in overview for word in [*GAMES, "voronoi", "halver"])


def test_a_game_lists_its_settings_strategies_and_protocols(tourney):
    rows = list(csv.DictReader(tourney("games", "knockout", "--format", "csv").stdout.splitlines()))
    facts = {(row["kind"], row["name"]): row for row in rows}
    assert facts["game", "knockout"]["max"] == "2"
    assert facts["setting", "n"]["type"] == "integer"
    assert {("strategy", "champion"), ("protocol", "contest")} <= facts.keys()
    assert {row["game"] for row in rows} == {"knockout"}
