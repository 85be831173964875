"""Under an interactor a player has the same limits as anywhere, and the true reason for a fault."""

import pytest

from harness import BUILD
from misbehaving import busy_core, command, one_core, write_config

ECHO = BUILD / "tests/faulty/faulty-echo"


def play(tourney, interactor, player, limits='batch_time = "1s"', **options):
    """Each is a Python program, or a list of words. Gives the verdict and its reason."""
    def words_of(name, program):
        if isinstance(program, list):
            return program
        return ["python3", "-S", tourney.write(name, f"import os, select, sys, time\n{program}")]

    referee = command(*words_of("judge.py", interactor), "{input}").replace("command", "referee", 1)
    config = write_config(tourney, f'kind = "testlib"\nchecker = false\n{referee}',
                          {"bot": command(*words_of("bot.py", player))}, "rounds = 1", limits)
    tourney("run", config, timeout=200, **options)
    fault = tourney.query("SELECT verdict, reason FROM faults")
    return tuple(fault[0].values()) if fault else ("OK", "")


def test_time_spent_passing_many_queries_is_not_idleness(tourney):
    limits = 'batch_time = "60s"\nround_time = "60s"\nmove_time = "20ms"'
    assert play(tourney, [ECHO, 100_000], [ECHO], limits) == ("OK", "")


def test_a_busy_machine_does_not_make_a_player_idle(tourney):
    with busy_core(6):
        assert play(tourney, [ECHO, 3000], [ECHO], 'batch_time = "150ms"',
                    preexec_fn=one_core) == ("OK", "")


def test_a_flood_before_a_slow_interactor_is_too_much_output(tourney):
    judge = "for line in sys.stdin: time.sleep(0.001); print('no', flush=True)"
    verdict, reason = play(tourney, judge, ["yes", "query"])
    assert verdict == "OLE" and "over 1 MiB" in reason


def test_a_flood_of_wrong_answers_is_wrong_however_late_the_interactor_starts(tourney):
    assert play(tourney, "time.sleep(0.2); input(); sys.exit(1)", ["yes"])[0] == "WA"


def test_output_over_many_moves_may_add_up_to_more_than_the_limit(tourney):
    judge = "for _ in range(40): print('go', flush=True); input()"
    assert play(tourney, judge, "for _ in sys.stdin: print('x' * 100_000, flush=True)")[0] == "OK"


@pytest.mark.parametrize("waits", [
    "open('/dev/stdin').read()", "os.read(os.dup(0), 1)", "select.select([0], [], [])",
    "p = select.epoll(); p.register(0); p.poll()", "os.system('cat')",
])
def test_however_the_interactor_waits_a_silent_player_is_idle(tourney, waits):
    assert play(tourney, waits, "time.sleep(99)", 'batch_time = "200ms"')[0] == "ILE"


def test_a_player_that_does_not_read_is_told_so(tourney):
    verdict, reason = play(tourney, "while True: print('x' * 999)", "time.sleep(99)",
                           'batch_time = "200ms"')
    assert verdict == "ILE" and "stopped reading" in reason


def test_a_wrong_answer_before_a_crash_counts_however_late_it_is_read(tourney):
    judge = "time.sleep(0.3); input(); sys.exit(1)"
    assert play(tourney, judge, "print('wrong', flush=True); os.abort()")[0] == "WA"


@pytest.mark.parametrize("pause", [
    "import subprocess; subprocess.run(['sleep', '1'], capture_output=True)",
    "import asyncio; asyncio.run(asyncio.sleep(1))", "select.select([0], [], [], 1)",
])
def test_the_interactors_own_pauses_are_not_the_players(tourney, pause):
    judge = f"print(1, flush=True); input(); {pause}; print(2, flush=True); input()"
    assert play(tourney, judge, [ECHO], 'batch_time = "200ms"') == ("OK", "")


def test_printing_part_of_a_move_gives_no_more_time(tourney):
    player = """input(); print(1, flush=True); input()
for text in (' ', '2\\n'):
    until = time.process_time() + 0.075
    while time.process_time() < until: pass
    print(end=text, flush=True)
input()"""
    judge = "for _ in range(2): print(1, flush=True); input()\nprint(flush=True)"
    assert play(tourney, judge, player, 'move_time = "100ms"')[0] == "TLE"


def test_a_player_that_closes_its_output_is_told_so(tourney):
    _, reason = play(tourney, "input()", "os.close(1); time.sleep(99)", 'batch_time = "200ms"')
    assert "closed its stdout" in reason
