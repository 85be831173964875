"""`tourney rerun` plays a stored round again."""

import os
import shlex
import shutil
import subprocess

import pytest

from misbehaving import bids, command, faulty, first_fault, knockout, library
from stored import FIRST_ROUND


def test_it_shows_the_dialogue_and_stderr_of_that_round_alone(tourney):
    tourney("run", knockout(tourney, faulty("crash", 0, 2)))
    shown = tourney("rerun", FIRST_ROUND + 2).stdout
    assert shown.count("> round 0") == 1 and "< 1 0" in shown and "! last words" in shown
    assert "SIGSEGV" in shown and shown.endswith("It went the same as the stored round.\n")


def test_a_program_that_remembers_is_played_from_the_start_of_its_process(tourney):
    counter = 'n=0; while read a b; do [ "$a" = card ] && echo $((n = (n + 1) % 7)); done'
    tourney("run", bids(tourney, command("sh", "-c", counter), 20, top="batch = 4"))
    shown = tourney("rerun", FIRST_ROUND + 13).stdout
    assert "2 rounds earlier" in shown and "went the same" in shown


def test_a_library_is_rerun_with_its_moves_and_prints_shown(tourney):
    tourney("run", bids(tourney, library("print")))
    shown = tourney("rerun", FIRST_ROUND + 1).stdout
    assert shown.count("! printed by a library") == 3 and "went the same" in shown
    assert "reads no input" in tourney("rerun", FIRST_ROUND, "--input", "in", status=2).stderr


def test_a_different_move_is_named(tourney):
    config = bids(tourney, command("sh", "-c", 'exec yes "$BID"'))
    tourney("run", config, env={**tourney.env, "BID": "1"})
    tourney.env["BID"] = "2"
    assert 'differently: at move 1, "1" became "2"' in tourney("rerun", FIRST_ROUND).stdout
    assert [seat["same"] for seat in tourney.json("rerun", FIRST_ROUND)] == [False, False]


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="there is only one core")
@pytest.mark.parametrize("keys", ["cores = 1", "cores = 2", "pin = false"])
def test_a_program_gets_the_cores_that_it_had(tourney, keys):
    bot = command("sh", "-c", 'exec yes "$(($(nproc) > 1))"')
    tourney("run", bids(tourney, bot, top=f"swap_seats = false\n{keys}"))
    assert "went the same" in tourney("rerun", FIRST_ROUND).stdout


def test_limits_hold_unless_they_are_lifted(tourney):
    tourney("run", knockout(tourney, faulty("burn", 150), 1, 'move_time = "50ms"'))
    for flags, verdict in [([], "TLE"), (["--no-limits"], "OK"), (["--move-time", "5s"], "OK")]:
        bot = tourney.json("rerun", FIRST_ROUND, *flags)[0]
        assert bot["stored"].endswith("TLE") and bot["now"].endswith(verdict), flags


@pytest.mark.parametrize("other", ["bot@2", "hugger"])
def test_another_version_or_entrant_takes_the_faulted_seat(tourney, other):
    tourney("run", knockout(tourney, faulty("crash")))
    tourney("run", knockout(tourney, faulty("tidy")))
    bot = tourney.json("rerun", FIRST_ROUND, "--with", other)[0]
    assert bot["entrant"] == other and bot["stored"].endswith("RE") and bot["now"].endswith("OK")


@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")
def test_the_written_input_reproduces_the_crash_in_the_debugger(tourney):
    tourney("run", knockout(tourney, faulty("crash", 0, 3), 5))
    shown = tourney("rerun", FIRST_ROUND + 3, "--input", "my input").stdout
    assert (tourney.folder / "my input").read_text().count("round") == 3
    words = shlex.split(shown.splitlines()[-1])
    words.insert(words.index("gdb") + 1, "-batch")
    debugged = subprocess.run(words, cwd="/", capture_output=True, text=True, timeout=120)
    assert "SIGSEGV" in debugged.stdout and "write_to_null" in debugged.stdout
    moves = [line.split(" < ")[1] for line in shown.splitlines() if line.startswith("bot@1  < ")]
    assert moves and "\n".join(moves) + "\n\nProgram received" in debugged.stdout


def test_it_stores_nothing_and_refuses_an_unknown_round(tourney):
    tourney("run", knockout(tourney, faulty("crash")))
    before = first_fault(tourney)
    tourney("rerun", FIRST_ROUND, "--with", "hugger")
    assert first_fault(tourney) == before
    assert "--with" in tourney("rerun", FIRST_ROUND, "--protocol", "duel", status=2).stderr
    assert str(FIRST_ROUND + 3) in tourney("rerun", FIRST_ROUND + 3, status=2).stderr
