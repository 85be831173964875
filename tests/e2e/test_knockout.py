"""Knockout through the command line: the contest, the client programs, the starters, a person."""

import json
import shutil
import subprocess
import sys

import pytest

from harness import BUILD, ROOT

STARTERS = ROOT / "plugins/knockout/starters"
SAMPLE_INPUT = ["2 4", "move -1 1", "move -1 1", "move -1 1", "move 0 1", "move -1 0", "win",
                "move 0 -1", "move -1 0", "lose"]
SAMPLE_OUTPUT = ["0 1", "0 1", "0 1", "-1 0", "-1 1", "1 0", "1 0", "1 -1", "1 0"]


def gauntlet(tourney, entrants, n=6, rounds=20, swap=False, jury='strategy = "random"'):
    text = f"""
        format = "gauntlet"
        opponent = "jury"
        seed = 3
        rounds = {rounds}
        swap_seats = {json.dumps(swap)}
        [game]
        name = "knockout"
        settings = {{ n = {n} }}
    """
    for name, body in {"jury": jury, **entrants}.items():
        text += f'\n[[entrant]]\nname = "{name}"\n{body}\n'
    tourney("run", tourney.write("knockout.toml", text))


def program(*words, protocol="duel"):
    return f'command = {json.dumps([str(word) for word in words])}\nprotocol = "{protocol}"'


def rounds_of(tourney, entrant):
    return tourney.query("SELECT case_index, seat, seed, outcome, plies, verdict FROM results "
                         f"WHERE entrant = '{entrant}' ORDER BY case_index, seat")


def longest_replays_of(tourney, entrant):
    rows = tourney.query(f"SELECT round_id FROM results WHERE entrant = '{entrant}' "
                         "ORDER BY plies DESC, case_index, seat LIMIT 3")
    replays = [tourney.json("replay", row["round_id"], "--moves") for row in rows]
    return [[ply["move"] for ply in replay["moves"]] for replay in replays]


def test_the_contest_sample_is_played_line_for_line(tourney):
    bot = tourney.write("sample.py", f"""
        with open("heard.txt", "w", buffering=1) as heard:
            print(input(), file=heard)
            for move in {SAMPLE_OUTPUT}:
                print(move, flush=True)
                print(input(), file=heard)
    """)
    jury = 'strategy = "scripted"\nparams = {moves = "-1 1, -1 1, -1 1, 0 1, -1 0; 0 -1, -1 0"}'
    gauntlet(tourney, {"sample": program(sys.executable, bot, protocol="contest")},
             n=4, rounds=2, jury=jury)
    assert (tourney.folder / "heard.txt").read_text().splitlines() == SAMPLE_INPUT
    played = [(row["outcome"], row["verdict"]) for row in rounds_of(tourney, "sample")]
    assert played == [("win", "OK"), ("loss", "WA")]


def test_champion_is_accepted_as_a_contest_program(tourney):
    verdict = tourney.json("judge", "knockout", "--tests", 3, "--", BUILD / "bin/knockout-champion")
    assert (verdict["verdict"], verdict["rounds_won"]) == ("AC", 150)


def test_running_out_of_moves_is_a_wrong_answer(tourney):
    done = tourney("judge", "knockout", "--tests", 1, "--", BUILD / "bin/knockout-random", status=1)
    assert "WA" in done.stdout and "out of moves" in done.stdout


@pytest.mark.parametrize("protocol", ["contest", "duel"])
@pytest.mark.parametrize("strategy", ["random", "champion"])
def test_a_strategy_plays_the_same_as_a_library_and_as_a_program(tourney, strategy, protocol):
    gauntlet(tourney, {"library": f'strategy = "{strategy}"',
                       "program": program(BUILD / f"bin/knockout-{strategy}", protocol=protocol)},
             rounds=120, swap=protocol == "duel")
    library = rounds_of(tourney, "library")
    assert len(library) == 120 and {row["verdict"] for row in library} == {"OK"}
    assert rounds_of(tourney, "program") == library
    replays = longest_replays_of(tourney, "library")
    assert all(replays) and longest_replays_of(tourney, "program") == replays


def starter_command(file, folder):
    source = STARTERS / file
    build, run = {
        "bot.py": (None, [sys.executable, source]),
        "bot.js": (None, ["node", source]),
        "bot.cpp": (["c++", source, "-o", folder / "bot"], [folder / "bot"]),
        "bot.rs": (["rustc", source, "-o", folder / "bot"], [folder / "bot"]),
        "Main.java": (["javac", "-d", folder / "classes", source],
                      ["java", "-cp", folder / "classes", "Main"]),
    }[file]
    tool = (build or run)[0]
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    if build:
        subprocess.run(build, check=True)
    return run


@pytest.mark.parametrize("file", ["bot.py", "bot.js", "bot.cpp", "bot.rs", "Main.java"])
def test_every_starter_plays_as_hugger_does_in_both_seats(tourney, file):
    gauntlet(tourney, {"hugger": 'strategy = "hugger"',
                       "starter": program(*starter_command(file, tourney.folder))}, swap=True)
    starter = rounds_of(tourney, "starter")
    assert len(starter) == 20 and {row["verdict"] for row in starter} == {"OK"}
    assert starter == rounds_of(tourney, "hugger")


def test_a_program_runs_by_hand_and_explains_bad_input():
    def run(text):
        return subprocess.run([BUILD / "bin/knockout-hugger"], input=text, env={},
                              capture_output=True, text=True, timeout=60)

    assert run("1 2\r\nwin\r\n").stdout == "-1 0\n"
    assert run("duel 1 2\nround 0\nturn -1 0 1 0\nlose\n").stdout == "-1 0\n"
    for text, cause in [("", "the end of input"), ("1 3\n", "must be even"),
                        ("1 2\nmove 5 5\n", "illegal move"),
                        ("duel 1 2\nround 0\nturn 9 9 0 0\n", "off the field")]:
        done = run(text)
        assert done.returncode == 1 and cause in done.stderr


def test_a_person_is_asked_again_and_told_the_result(tourney):
    typed = "hello\n" + "d\nx\nz\na\nw\ne\n" * 20
    shown = tourney("play", "knockout", "--set", "n=2", "--seed", 1, input=typed).stdout
    assert ". A . B ." in shown and '"hello" is not a move' in shown
    assert ("You win" in shown) != ("You lose" in shown)
