"""Huckle Buckle with a person and with seeker programs."""

import sys

import pytest

from harness import ROOT

STARTER = ROOT / "plugins/huckle-buckle/starters/bot.py"


def solo(tourney, entrant, settings, rounds):
    tourney.write("solo.toml", f"""
        format = "solo"
        rounds = {rounds}
        [game]
        name = "huckle-buckle"
        settings = {{ hider = "exhaustive", {settings} }}
        [[entrant]]
        name = "seeker"
        {entrant}
    """)
    tourney("run", "solo.toml")
    return tourney.query("SELECT * FROM results ORDER BY case_index")


def program(tourney, source):
    return f'command = ["{sys.executable}", "{tourney.write("seeker.py", source)}"]'


def play(tourney, typed, *words, **options):
    """The exhaustive hider's first treasure is on (0, 0)."""
    return tourney("play", "huckle-buckle", "--set", "hider=exhaustive", "--seed", 1, *words,
                   input=typed, **options).stdout


def answers(printed):
    return [word for word in printed.split() if word in ("hotter", "cooler", "correct")]


def test_a_person_gets_no_hint_for_the_start_and_cooler_for_a_tie(tourney):
    printed = play(tourney, "10 0\n0 0\n-20 1000\n(5, 0)\r\n-95 0\n")
    assert answers(printed) == ["cooler", "cooler", "hotter", "correct"]
    assert "with guess 5" in printed


def test_a_person_is_told_of_a_bad_line_and_loses_no_guess(tourney):
    printed = play(tourney, "100 0\n-1 5\nleft\n\n1 2 3\n99999999999999999999 0\n0 0\n")
    assert printed.count("Try again") == 6
    assert printed.count("outside the room") == 2
    assert "with guess 1" in printed


def test_a_person_may_leave_midway(tourney):
    assert answers(play(tourney, "5 5\n1 1\n", status=None)) == ["cooler"]


def test_walker_has_its_known_scores_over_all_treasures(tourney):
    scores = [row["score"] for row in solo(tourney, 'strategy = "walker"', "size = 100", 10000)]
    assert (round(sum(scores) / len(scores), 2), max(scores)) == (54.96, 105)


@pytest.mark.parametrize("size", [2, 7, 12])
def test_the_starter_finds_every_treasure(tourney, size):
    rows = solo(tourney, program(tourney, STARTER.read_text()), f"size = {size}", size * size)
    assert {row["verdict"] for row in rows} == {"OK"}
    assert max(row["score"] for row in rows) < 2 * size + 2
    tourney("verify")


def test_a_seeker_reads_the_header_and_a_word_for_each_guess(tourney):
    rows = solo(tourney, program(tourney, """
        assert input() == "2 10"
        assert input("0 0\\n") == "correct"
        assert input("3\\r\\n  0\\n") == "start"
        assert input("9223372036854775800 -9223372036854775800\\n") == "cooler"
        assert input("-1 0\\n") == "hotter"
        assert input("+9 0\\n") == "correct"
    """), "size = 10", 2)
    assert [(row["verdict"], row["score"]) for row in rows] == [("OK", 1), ("OK", 4)]


def test_a_seeker_at_the_cap_scores_it_and_starts_afresh(tourney):
    rows = solo(tourney, program(tourney, """
        for _ in range(int(input().split()[0])):
            answer = input("2 0\\n")
            while answer != "correct":
                answer = input("0 0\\n")
    """), "size = 10, cap = 7", 4)
    assert [row["score"] for row in rows] == [7, 7, 1, 7]
    assert {row["verdict"] for row in rows} == {"OK"}


def test_a_start_outside_the_room_is_a_fault_that_scores_the_cap(tourney):
    [row] = solo(tourney, program(tourney, 'input(); input("10 0\\n")'), "size = 10", 1)
    assert (row["verdict"], row["score"]) == ("WA", 1000)
    assert "outside the room" in row["reason"]


def test_the_judge_accepts_a_seeker_only_if_it_finds_every_treasure(tourney):
    words = ["huckle-buckle", "--tests", 1, "--rounds-per-test", 10]
    assert tourney.json("judge", *words, "--", sys.executable, STARTER)["verdict"] == "AC"
    capped = tourney("judge", *words, "--set", "cap=2", "--", sys.executable, STARTER, status=1)
    assert "did not find the treasure in 2 guesses" in capped.stdout


@pytest.mark.parametrize("settings", [[], ["--set", "role=hider"], ["--set", "hider=adversarial"]])
def test_the_game_passes_its_check(tourney, settings):
    tourney("check", "huckle-buckle", "--set", "size=12", *settings)
