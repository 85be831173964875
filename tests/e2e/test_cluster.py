"""`run --cluster slurm` on a real Slurm stores the same rows as a run on one machine."""

import os
import signal
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from harness import PROGRAM, Tourney
from slurm import Slurm, obstacle, wait_until

ROWS = """SELECT round_id, seed, entrant, seat, rank, score, verdict, plies FROM results
          ORDER BY round_id, seat"""

# Plays as the starter does. Each process notes its task, and one that is told to waits first.
GATED = """
    #!/bin/sh
    echo "$SLURM_ARRAY_JOB_ID"_"$SLURM_ARRAY_TASK_ID" >>notes/started
    if [ -e "notes/hold-$SLURM_ARRAY_TASK_ID" ] && ! mkdir "notes/first-$SLURM_JOB_ID"; then
      echo "$SLURM_ARRAY_JOB_ID"_"$SLURM_ARRAY_TASK_ID" >notes/held.new
      mv notes/held.new notes/held
      exec sleep 1000
    fi
    exec python3 -S starter/bot.py
"""


def config(head, entrants, cluster=""):
    listed = "".join(f"[[entrant]]\nname = '{name}'\n{how}\n" for name, how in entrants.items())
    return (f"{head}\n[game]\nname = 'knockout'\n[limits]\nstartup_time = '200s'\n"
            f"[cluster]\ntasks = 3\n{cluster}\n{listed}")


def strategies(*names):
    return {f"{name}{number}": f"strategy = '{name}'" for number, name in enumerate(names)}


def rows(tourney, database="tourney.db"):
    with closing(sqlite3.connect(tourney.folder / database)) as connection:
        return connection.execute(ROWS).fetchall()


def assert_rows_of_one_machine(tourney):
    tourney("run", "t.toml", "--db", "local.db")
    assert rows(tourney) == rows(tourney, "local.db") != []
    tourney("verify")


@pytest.fixture(scope="module")
def slurm():
    if reason := obstacle():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    # Not under pytest's folders, whose paths are too long for a socket.
    with tempfile.TemporaryDirectory() as folder:
        started = Slurm(Path(folder))
        yield started
        started.stop()


@pytest.fixture
def cluster(slurm, tourney):
    """The program on the cluster's login node, and the words that play t.toml there."""
    login = Tourney(tourney.folder, tourney.env["XDG_CACHE_HOME"])
    login.env.update(slurm.env, SQUEUE_PARTITION="other")
    login.program, *enter = slurm.enter
    yield login, [*enter, PROGRAM, "run", "t.toml", "--cluster", "slurm"]
    wait_until(lambda: not slurm("squeue", "--noheader"), seconds=60)


def start_held(tourney, cluster, task):
    """Starts a run, and waits until that task has played one batch and is stuck in its second."""
    tourney("new", "bot", "knockout", "--lang", "python", "--dir", "starter")
    tourney.write("bot.sh", GATED, executable=True)
    tourney.write("t.toml", config(
        "format = 'gauntlet'\nopponent = 'random0'\nrounds = 18\nbatch = 2\nswap_seats = false",
        {**strategies("random"), "mine": "command = ['./bot.sh']\nprotocol = 'duel'"}))
    hold = tourney.write(f"notes/hold-{task}", "")
    login, words = cluster
    run = login.start(*words)
    held = tourney.folder / "notes/held"
    wait_until(lambda: held.exists() or run.poll() is not None)
    assert run.poll() is None, run.communicate()
    hold.unlink()
    return run, held.read_text().strip()


def starts(tourney):
    return [line for line in (tourney.folder / "notes/started").read_text().split() if line != "_"]


def test_an_array_gets_the_configs_settings_and_leaves_nothing(tourney, cluster, slurm):
    tourney.write("t.toml", config(
        "format = 'round-robin'\nrounds = 3000", strategies("random", "hugger", "random"),
        "partition = 'other'\ntime = '90s'\ncores = 2\nmemory = '1GiB'\n"
        "options = ['--comment=two words']"))
    login, words = cluster
    assert "submitted Slurm job" in login(*words).stderr
    jobs = slurm("squeue", "--noheader", "--array", "--states=all", "--format=%P %l %c %m %k")
    assert jobs.splitlines().count("other 2:00 2 1G two words") == 3
    assert not (tourney.folder / "tourney.db-tasks").exists()
    assert "submitted" not in login(*words).stderr
    assert_rows_of_one_machine(tourney)


@pytest.mark.parametrize("how", [[], ["--full", "--signal=KILL"]], ids=["cancelled", "killed"])
def test_a_task_lost_midway_is_submitted_again(tourney, cluster, slurm, how):
    run, task = start_held(tourney, cluster, 1)
    slurm("scancel", *how, task)
    _, errors = run.communicate(timeout=120)
    assert run.returncode == 0, errors
    assert f"task {task} " in errors and "submitted again (1 of 3)" in errors
    assert {verdict for *_, verdict, _ in rows(tourney)} == {"OK"}
    assert_rows_of_one_machine(tourney)


def test_ctrl_c_cancels_and_the_same_command_keeps_what_was_played(tourney, cluster, slurm):
    # With the first task held, the others' results cannot be stored yet.
    run, _ = start_held(tourney, cluster, 0)
    folder = tourney.folder / "tourney.db-tasks"
    wait_until(lambda: len(list(folder.glob("*.results"))) == 2)
    assert folder.stat().st_mode & 0o077 == 0
    run.send_signal(signal.SIGINT)
    run.communicate(timeout=60)
    assert run.returncode == 130
    wait_until(lambda: not slurm("squeue", "--noheader"), seconds=60)
    login, words = cluster
    login(*words)
    assert len(starts(tourney)) == 9 + 1, "only the batch that was cut is played twice"
    assert_rows_of_one_machine(tourney)


def test_a_killed_runners_jobs_are_cancelled_by_the_next(tourney, cluster, slurm):
    run, task = start_held(tourney, cluster, 2)
    run.kill()
    run.communicate()
    assert task in slurm("squeue", "--noheader", "--array")
    login, words = cluster
    login(*words)
    assert_rows_of_one_machine(tourney)


def test_resubmission_is_bounded(tourney, cluster):
    tourney.write("t.toml", config("format = 'round-robin'\nrounds = 2",
                                   strategies("random", "hugger"),
                                   "retries = 1\noptions = ['--export=ALL,TMPDIR=/proc']"))
    login, words = cluster
    errors = login(*words, status=3).stderr
    assert errors.count("submitted Slurm job") == 2
    assert "giving up after 2 attempts" in errors and "/proc" in errors
    assert rows(tourney) == []


@pytest.mark.parametrize("head, entrants", [
    ("format = 'elimination'\nrounds = 40", ["random", "hugger", "random", "hugger"]),
    ("format = 'round-robin'\nrounds = 1000000\nbatch = 1\n[stop]\nelo0 = 0\nelo1 = 50",
     ["hugger", "random"]),
    ("format = 'ladder'\nrounds = 40", ["random", "hugger", "random", "hugger"]),
], ids=["stages", "early stopping", "ladder"])
def test_waves_reach_the_result_of_one_machine(tourney, cluster, head, entrants):
    tourney.write("t.toml", config(head, strategies(*entrants)))
    login, words = cluster
    assert login(*words).stderr.count("submitted Slurm job") >= 2
    assert_rows_of_one_machine(tourney)
    assert len(rows(tourney)) < 10_000


def test_a_secret_seed_reaches_every_task(tourney, cluster):
    tourney.write("t.toml", config("format = 'round-robin'\nrounds = 600\nseed = 'secret'",
                                   strategies("random", "hugger")))
    login, words = cluster
    for each in (login, tourney):
        each.env["TOURNEY_KEY"] = "0123456789abcdef" * 2
    login(*words)
    assert_rows_of_one_machine(tourney)


def test_settings_that_slurm_refuses_write_nothing(tourney, cluster):
    tourney.write("t.toml", config("format = 'round-robin'\nrounds = 2",
                                   strategies("random", "hugger"), "partition = 'absent'"))
    login, words = cluster
    assert "partition" in login(*words, status=2).stderr
    assert not (tourney.folder / "tourney.db").exists()


def test_a_machine_without_slurm_says_so(tourney):
    tourney.write("t.toml", config("format = 'round-robin'\nrounds = 2",
                                   strategies("random", "hugger")))
    tourney.env["PATH"] = str(tourney.folder)
    assert "sbatch" in tourney("run", "t.toml", "--cluster", "slurm", status=2).stderr
