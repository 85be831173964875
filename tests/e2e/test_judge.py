"""`tourney judge`: its verdicts, the choice of tests, and the report of a failure."""

import shlex

import pytest

from harness import BUILD
from misbehaving import FAULTY

CHAMPION = shlex.quote(str(BUILD / "bin/knockout-champion"))
SMALL = ("knockout", "--rounds-per-test", 2)
FAILS_TEST_2 = ("sh", "-c", f'[ "$TOURNEY_FIRST_CASE" = 2 ] && exit 1; exec {CHAMPION}')


@pytest.mark.parametrize("words, flags, verdict", [
    (["illegal-then-crash"], [], "WA"), (["burn", 9000], ["--batch-time", "200ms"], "TLE"),
    (["touch", 600], ["--batch-time", "1min"], "MLE"), (["crash"], [], "RE"),
    (["unflushed"], [], "ILE"), (["flood"], [], "OLE"),
])
def test_each_fault_has_its_verdict(tourney, words, flags, verdict):
    judged = tourney.json("judge", "knockout", "--test", 1, "--protocol", "duel", *flags, "--",
                          FAULTY, *words, status=1)
    assert (judged["verdict"], judged["rounds_won"], judged["failed_test"]) == (verdict, 0, 1)


@pytest.mark.parametrize("ending, verdict, reason", [
    ("echo; echo ' '", "AC", None), ("echo 1", "WA", "after the last win"),
    ("exit 3", "RE", "status 3"), ("exec sleep 60", "ILE", "did not end"),
])
def test_how_a_program_ends_after_the_last_win_counts(tourney, ending, verdict, reason):
    judged = tourney.json("judge", *SMALL, "--test", 1, "--batch-time", "500ms", "--", "sh", "-c",
                          f"{CHAMPION}; {ending}", status=int(verdict != "AC"))
    assert judged["verdict"] == verdict
    assert reason in judged["reason"] if reason else judged["rounds_won"] == 2


@pytest.mark.parametrize("flags, tests, won", [
    (["--tests", 3], {1: "AC", 2: "RE"}, 2),
    (["--tests", 3, "--keep-going"], {1: "AC", 2: "RE", 3: "AC"}, 4),
    (["--test", 2], {2: "RE"}, 0), (["--test", 3], {3: "AC"}, 2),
])
def test_it_stops_at_the_first_failure_unless_told_otherwise(tourney, flags, tests, won):
    judged = tourney.json("judge", *SMALL, *flags, "--", *FAILS_TEST_2,
                          status=int("RE" in tests.values()))
    assert {test["test"]: test["verdict"] for test in judged["tests"]} == tests
    assert judged["rounds_won"] == won


def test_a_failure_is_explained_with_commands_that_work(tourney):
    report = tourney("judge", *SMALL, "--set", "n=4", "--protocol", "duel", "--", FAULTY,
                     "illegal-then-crash", status=1).stdout
    for part in ['"5 5" is not a move', "> turn -2 0 2 0", "< 5 5", ". . . . .", "on test 1"]:
        assert part in report
    commands = {line.split()[1]: shlex.split(line.partition(": ")[2])[1:]
                for line in report.splitlines() if line.startswith("To ")}
    assert "5 5" in tourney(*commands["replay"]).stdout
    assert "went the same" in tourney(*commands["rerun"]).stdout
    assert "0 of 1 test passed" in tourney(*commands["repeat"], status=1).stdout
