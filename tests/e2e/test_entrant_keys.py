"""An entrant's `env` and `ponder`, and its parameters inside its commands."""

import pytest

from talkers import said, versions, write_gauntlet


def test_parameters_fill_their_own_braces_and_no_others(tourney):
    tourney.write("bot.sh", 'echo "<$1>"; read line')
    write_gauntlet(tourney, """
        command = ["sh", "bot.sh", "{depth}{wide},{other},${depth},{{depth}},{"]
        params = { depth = { sweep = [2, 3] }, wide = "{depth}" }""")
    tourney("run", "t.toml")
    for n in (2, 3):
        assert f"<{n}{{depth}},{{other}},${{depth}},{{{n}}},{{>" in said(tourney, f"bot[depth={n}]")


def test_a_file_that_a_parameter_names_is_part_of_the_version(tourney):
    write_gauntlet(tourney, 'name = "bot"\ncommand = "cat {book}.txt -"\nparams = { book = "a" }')
    for word in ("older", "newer"):
        tourney.write("a.txt", word + "\n")
        tourney("run", "t.toml")
    assert "older" in said(tourney, "bot", 1) and "newer" in said(tourney, "bot", 2)


def test_env_and_ponder_make_a_new_version_only_when_they_say_something(tourney):
    tourney.write("bot.py", "print('x')")
    for keys, count in [("", 1), ("env = {}\nponder = false", 1), ("env = { A = 1 }", 2),
                        ("env = { A = '1' }", 2), ("ponder = true", 3)]:
        write_gauntlet(tourney, f'source = "bot.py"\n{keys}')
        tourney("run", "t.toml")
        assert len(versions(tourney)) == count, keys


@pytest.mark.parametrize("keys, cause", [
    ('env = "A=1"', "must be a table"), ('env = { "A=B" = 1 }', "cannot be the name"),
    ("env = { A = [1] }", "not a list"), ("env = { TOURNEY_SEED = 1 }", "itself"),
    ("ponder = 1", "true or false"),
])
def test_a_bad_key_is_refused_at_its_line(tourney, keys, cause):
    write_gauntlet(tourney, f'strategy = "hugger"\n{keys}')
    errors = tourney("run", "t.toml", status=2).stderr
    assert "t.toml:13:" in errors and cause in errors
