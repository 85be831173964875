"""A setting that names a file: where it is found, and what an edit or its loss changes."""

import shutil

from stored import FIRST_ROUND
from words_game import NAPPER, WORDS, words


def position(tourney, round_id):
    return tourney("replay", round_id, "--game", WORDS, "--ply", 6).stdout


def test_replays_need_neither_the_file_nor_the_cache(tourney):
    listed = tourney.write("list.txt", "apple\npear\n")
    config = tourney.folder / words(tourney, NAPPER, settings='words = "list.txt"', rounds=2)
    tourney("run", config, "--db", tourney.folder / "tourney.db", cwd="/")
    assert "went the same" in tourney("rerun", FIRST_ROUND).stdout
    listed.unlink()
    shutil.rmtree(tourney.env["XDG_CACHE_HOME"])
    assert "apple 111111" in position(tourney, FIRST_ROUND)
    assert "pear 111111" in position(tourney, FIRST_ROUND + 1)
    tourney("verify", "--game", WORDS)
    assert "list.txt is not in the cache" in tourney("rerun", FIRST_ROUND, status=2).stderr


def test_an_edited_file_starts_another_tournament_and_a_moved_one_does_not(tourney):
    config = words(tourney, NAPPER)
    for path, text, tournaments in [("a/w.txt", "one", 1), ("b/w.txt", "one", 1),
                                    ("b/w.txt", "two", 2)]:
        tourney.write(path, text)
        tourney("run", config, "--set", f"words={path}")
        assert len(tourney.query("SELECT * FROM tournaments")) == tournaments
    assert "one 111111" in position(tourney, FIRST_ROUND)


def test_a_missing_or_refused_file_is_named(tourney):
    config = words(tourney, NAPPER, settings='words = "w.txt"')
    missing = tourney("run", config, status=2).stderr
    assert "t.toml:6: the setting words" in missing and "w.txt: no such file" in missing
    tourney.write("w.txt", "one\n\ntwo\n")
    assert "w.txt: line 2: empty" in tourney("run", config, status=2).stderr
    assert "is a folder" in tourney("run", config, "--set", "words=.", status=2).stderr


def test_a_game_with_a_file_passes_its_check(tourney):
    tourney.write("w.txt", "one\ntwo\n")
    config = words(tourney, NAPPER, settings='words = "w.txt"')
    assert "All is well" in tourney("check", config).stdout
