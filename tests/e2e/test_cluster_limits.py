"""`run --cluster slurm` under a site's limits and across clusters, against a stand-in for Slurm."""

import signal
from contextlib import contextmanager

import pytest

from misbehaving import rows, wait_until
from slurm_stand_in import LIVE, StandIn

RUN = ("run", "t.toml", "--cluster", "slurm")


@pytest.fixture
def slurm(tourney):
    return StandIn(tourney)


def write_config(tourney, cluster=""):
    tourney.write("t.toml", f"""
        rounds  = 48
        batch   = 1
        game    = {{ name = "knockout", settings = {{ n = 4 }} }}
        entrant = [{{ strategy = "random" }}, {{ strategy = "hugger" }}]
        [cluster]
        tasks = 3
        {cluster}
        """)


@contextmanager
def submitted(tourney, slurm, *words):
    before = slurm.count("true")
    with tourney.start(*RUN, *words) as run:
        try:
            wait_until(lambda: slurm.count("true") > before or run.poll() is not None)
            assert run.poll() is None, run.stderr.read()
            yield run
        finally:
            run.kill()


def lose_first_task(slurm):
    """Returns once the runner has seen that, and has had its turn to act."""
    slurm.sql("UPDATE task SET state = 'NODE_FAIL' WHERE rowid = 1")
    asked = slurm.calls("squeue")
    wait_until(lambda: slurm.calls("squeue") >= asked + 2)


def finish(tourney, slurm, run, jobs=3):
    def ended():
        assert slurm.count("state = 'RUNNING'") <= jobs
        slurm.finish_running_tasks()
        return run.poll() is not None

    wait_until(ended, 120)
    log = run.stderr.read()
    assert run.returncode == 0, log
    tourney("run", "t.toml", "--db", "local.db")
    assert rows(tourney) == rows(tourney, "local.db")
    return log


def test_work_that_is_submitted_again_stays_within_jobs(tourney, slurm):
    write_config(tourney)
    with submitted(tourney, slurm, "--jobs", 2) as run:
        lose_first_task(slurm)
        finish(tourney, slurm, run, jobs=2)


def test_work_that_is_submitted_again_stays_within_tasks(tourney, slurm):
    write_config(tourney)
    slurm.sql("UPDATE site SET max_submit_jobs = 3")
    with submitted(tourney, slurm) as run:
        lose_first_task(slurm)
        assert slurm.count(LIVE) == 3
        assert "sbatch failed" not in finish(tourney, slurm, run)


def test_a_refused_job_waits_while_the_healthy_tasks_play_on(tourney, slurm):
    write_config(tourney, "retries = 1")
    with submitted(tourney, slurm) as run:
        slurm.sql("UPDATE site SET max_submit_jobs = 0")
        lose_first_task(slurm)
        wait_until(lambda: slurm.calls("sbatch") >= 2 + 3 or run.poll() is not None)
        assert slurm.count("state = 'RUNNING'") == 2
        slurm.sql("UPDATE site SET max_submit_jobs = 3")
        assert finish(tourney, slurm, run).count("AssocMaxSubmitJobLimit") == 1


def test_a_refusal_that_lasts_ends_the_run_and_what_was_played_is_kept(tourney, slurm):
    write_config(tourney, "retries = 1")
    with submitted(tourney, slurm) as run:
        slurm.sql("UPDATE site SET max_submit_jobs = 0")
        slurm.sql("UPDATE task SET state = 'NODE_FAIL' WHERE number = 2")
        slurm.finish_running_tasks()
        _, log = run.communicate(timeout=120)
    assert run.returncode == 3 and "Giving up after 2 attempts" in log
    assert tourney.query("SELECT rounds FROM tournaments") == [{"rounds": 32}]


def test_jobs_are_watched_on_the_clusters_that_took_them(tourney, slurm):
    write_config(tourney, "options = ['--clusters=east,west']")
    with submitted(tourney, slurm) as run:
        lose_first_task(slurm)
        log = finish(tourney, slurm, run)
    assert slurm.sql("SELECT cluster, job, count(*) FROM task GROUP BY 1, 2") == [
        ("east", 100, 3), ("west", 100, 1)]
    assert "task 100_0 on east ended as NODE_FAIL" in log


def test_jobs_on_another_cluster_are_cancelled_after_a_kill_and_by_ctrl_c(tourney, slurm):
    write_config(tourney)
    tourney.env["SBATCH_CLUSTERS"] = "east"
    # The killed run's tasks leave no room for more until they are cancelled.
    slurm.sql("UPDATE site SET max_submit_jobs = 3")
    with submitted(tourney, slurm):
        wait_until(lambda: slurm.calls("squeue"))
    assert slurm.count(LIVE) == 3
    with submitted(tourney, slurm) as run:
        assert slurm.count("state = 'CANCELLED'") == 3
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 130
    assert slurm.count("state = 'CANCELLED'") == slurm.count("true") == 6
