"""Whatever happens to a run, what it has stored is sound, and the same command resumes."""

import resource
import signal
import time
from contextlib import contextmanager

import pytest

from harness import SANITIZED
from misbehaving import (FAULTY, children_left_by_the_bot, command, descendants, faulty, is_alive,
                         knockout, proc, rows, run_on_small_disk, signal_descendant, stored_rounds,
                         verdicts, wait_until, write_config)

HUGGER = 'strategy = "hugger"'
GAME = 'name = "knockout"\nsettings = { n = 4 }'


@contextmanager
def running(tourney, *words, **options):
    with tourney.start(*words, **options) as run:
        try:
            yield run
        finally:
            run.kill()


def test_ctrl_c_in_a_long_move_keeps_whole_batches_and_says_how_to_resume(tourney):
    config = knockout(tourney, faulty("hang-with-child", 1), limits='move_time = "60s"')
    with running(tourney, "run", config, "--seed", 5) as run:
        wait_until(lambda: children_left_by_the_bot(tourney))
        family = descendants(run.pid)
        run.send_signal(signal.SIGINT)
        _, log = run.communicate(timeout=20)
    assert run.returncode == 130 and log.endswith("tourney run t.toml --seed 5\n")
    assert stored_rounds(tourney) == 0 and not any(map(is_alive, family))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_a_run_whose_sandboxed_player_is_alive(tourney, number):
    config = knockout(tourney, faulty("sleep"), limits='move_time = "1h"')
    with running(tourney, "run", config, "--sandbox") as run:
        wait_until(lambda: any("TOURNEY_SEAT=" in proc(pid, "environ")
                               for pid in descendants(run.pid)))
        family = descendants(run.pid)
        run.send_signal(number)
        assert run.wait(60) == 130
    assert not any(map(is_alive, family))


def test_a_match_that_stops_early_ends_its_sandboxed_players(tourney):
    words = ("knockout", "voronoi", "random", "--set", "n=6", "--sandbox", "--jobs", 3)
    assert tourney.json("match", *words, timeout=120)["better"].startswith("voronoi")


def test_the_same_command_resumes_then_plays_nothing_then_only_new_rounds(tourney):
    config = knockout(tourney, faulty("doze", 1), 200, top="batch = 5")
    with running(tourney, "run", config, "--rounds", 100_000):
        wait_until(lambda: stored_rounds(tourney))
    stored = stored_rounds(tourney)
    words = ("run", config, "--rounds")
    log = tourney(*words, stored + 10).stderr
    assert "resuming t" in log and "10 to play" in log and "played 10 rounds" in log
    log = tourney(*words, stored + 10).stderr
    assert "nothing to play" in log and "played" not in log
    assert "played 5 rounds" in tourney(*words, stored + 15).stderr
    assert len(verdicts(tourney)) == stored + 15


def test_a_changed_bot_or_config_is_announced(tourney):
    tourney("run", knockout(tourney, faulty("tidy")))
    assert "version 2" in tourney("run", knockout(tourney, faulty("crlf"))).stderr
    assert "new tournament" in tourney("run", knockout(tourney, faulty("crlf"), n=6)).stderr


def test_a_bot_that_is_rebuilt_during_the_run_does_not_mix_with_its_old_version(tourney):
    def build(mode):
        tourney.write("new", f"#!/bin/sh\nexec '{FAULTY}' {mode}\n", executable=True).rename(
            tourney.folder / "bot")

    build("doze 1")
    config = knockout(tourney, command("./bot") + '\nprotocol = "duel"', 100_000, top="batch = 2")
    with running(tourney, "run", config) as run:
        wait_until(lambda: stored_rounds(tourney))
        build("crash 0 1")
        _, log = run.communicate(timeout=60)
    assert "bot changed during the run" in log
    tourney("run", config, "--rounds", 4)
    assert tourney.query("SELECT DISTINCT version, verdict FROM results WHERE entrant = 'bot'") == [
        {"version": 1, "verdict": "OK"}, {"version": 2, "verdict": "RE"}]


@pytest.mark.parametrize("whole_tree", [False, True], ids=["ctrl-z", "suspend"])
def test_being_stopped_for_many_limits_times_nobody_out(tourney, whole_tree):
    config = knockout(tourney, faulty("think", 20), 6, 'move_time = "100ms"', n=2)
    with running(tourney, "run", config) as run:
        wait_until(lambda: any(proc(pid, "comm").startswith("faulty") and
                               "TOURNEY_SEAT=" in proc(pid, "environ")
                               for pid in descendants(run.pid)))
        run.send_signal(signal.SIGSTOP)
        family = descendants(run.pid) if whole_tree else []
        for pid in family:
            signal_descendant(run, pid, signal.SIGSTOP)
        time.sleep(1)
        for pid in reversed(family):
            signal_descendant(run, pid, signal.SIGCONT)
        run.send_signal(signal.SIGCONT)
        assert run.wait(60) == 0
    assert verdicts(tourney) == ["OK"] * 6


def test_a_full_disk_is_an_error_and_what_was_committed_resumes(tourney):
    config = knockout(tourney, faulty("tidy"), 10**9)
    done = run_on_small_disk(tourney, f"""
        "$0" run {config} --db disk/tourney.db --rounds 100 &&
        "$0" run {config} --db disk/tourney.db; status=$?; cp disk/* .; exit $status""")
    assert done.returncode == 3 and "full" in done.stderr, done.stderr
    tourney("verify")
    stored = stored_rounds(tourney)
    assert stored >= 100
    assert "resuming" in tourney("run", config, "--rounds", stored + 100).stderr
    tourney("run", config, "--rounds", stored + 100, "--db", "unbroken.db")
    assert rows(tourney) == rows(tourney, "unbroken.db")


def test_during_a_run_a_reader_works_and_a_second_run_is_refused(tourney):
    config = knockout(tourney, faulty("doze", 1), 100_000, top="batch = 2")
    with running(tourney, "run", config) as run:
        wait_until(lambda: stored_rounds(tourney))
        assert "bot" in tourney("standings").stdout
        assert "tourney.db" in tourney("run", config, status=2).stderr
        assert run.poll() is None
    tourney("verify")


def test_many_entrants_and_endless_rounds_need_few_descriptors_and_processes(tourney):
    entrants = {f"bot{number}": faulty("tidy", number) if number % 2 else HUGGER
                for number in range(30)}
    config = write_config(tourney, GAME, entrants, "rounds = 1_000_000_000\nbatch = 1")

    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))

    def all_have_met():
        assert run.poll() is None, run.stderr.read()
        assert len(descendants(run.pid)) <= 12
        return stored_rounds(tourney) and tourney.query(
            "SELECT min(rounds) AS n FROM pairings")[0]["n"]

    with running(tourney, "run", config, "--jobs", 2, preexec_fn=few_descriptors) as run:
        wait_until(all_have_met, 200)
        peak_kib = int(proc(run.pid, "status").partition("VmHWM:")[2].split()[0])
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 130
    assert SANITIZED or peak_kib < 128 * 1024
    assert tourney.query("SELECT * FROM faults") == []
