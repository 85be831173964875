"""sbatch, squeue and scancel for what a one-node Slurm cannot show: limits on submitted jobs, and
other clusters. Both need its accounting daemon. A task runs only when the test says so."""

import argparse
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

LIVE = "state IN ('PENDING', 'RUNNING')"
SCHEMA = """
    CREATE TABLE task (cluster, job, number, at_once, name, folder, command, state);
    CREATE TABLE call (command);
    CREATE TABLE site (max_submit_jobs);
    INSERT INTO site VALUES (1000);
"""
# Each array starts as many tasks as its own limit allows.
SCHEDULE = f"""
    UPDATE task SET state = 'RUNNING' WHERE {LIVE} AND at_once > (
        SELECT count(*) FROM task AS earlier WHERE {LIVE} AND cluster = task.cluster
        AND job = task.job AND number < task.number)
"""
REFUSAL = """sbatch: error: AssocMaxSubmitJobLimit
sbatch: error: Batch job submission failed: Job violates accounting/QOS policy"""


class StandIn:
    def __init__(self, tourney):
        self.env = tourney.env
        self.file = tourney.folder / "slurm.sqlite"
        with closing(sqlite3.connect(self.file)) as state:
            state.executescript(SCHEMA)
        for command in ("sbatch", "squeue", "scancel"):
            tourney.write(f"bin/{command}", f"""
                #!/bin/sh
                exec '{sys.executable}' -S '{__file__}' '{self.file}' {command} "$@"
                """, executable=True)
        tourney.env["PATH"] = f"{tourney.folder / 'bin'}:{tourney.env['PATH']}"

    def sql(self, text, *values):
        with closing(sqlite3.connect(self.file, timeout=60)) as state, state:
            rows = state.execute(text, values).fetchall()
            state.execute(SCHEDULE)
            return rows

    def count(self, condition):
        return self.sql(f"SELECT count(*) FROM task WHERE {condition}")[0][0]

    def calls(self, command):
        return self.sql("SELECT count(*) FROM call WHERE command = ?", command)[0][0]

    def finish_running_tasks(self):
        for row, number, folder, command in self.sql(
                "SELECT rowid, number, folder, command FROM task WHERE state = 'RUNNING'"):
            subprocess.run(command, shell=True, cwd=folder, check=True,
                           env={**self.env, "SLURM_ARRAY_TASK_ID": str(number)})
            self.sql("UPDATE task SET state = 'COMPLETED' WHERE rowid = ?", row)


def sbatch(state, flags):
    indexes, _, at_once = flags.array.partition("%")
    count = int(indexes.removeprefix("0-")) + 1
    [(room,)] = state.execute(f"SELECT max_submit_jobs - (SELECT count(*) FROM task WHERE {LIVE})"
                              " FROM site")
    if count > room:
        return REFUSAL
    if flags.test_only:
        return 0
    # Of several clusters it takes each in turn, and each numbers its own jobs.
    clusters = (flags.clusters or os.environ.get("SBATCH_CLUSTERS", "")).split(",")
    [(arrays,)] = state.execute("SELECT count(*) FROM task WHERE number = 0")
    cluster, job = clusters[arrays % len(clusters)], 100 + arrays // len(clusters)
    state.executemany("INSERT INTO task VALUES (?, ?, ?, ?, ?, ?, ?, 'PENDING')", [
        (cluster, job, number, int(at_once or count), flags.job_name, flags.chdir, flags.wrap)
        for number in range(count)])
    print(f"{job};{cluster}" if cluster else job)


def squeue(state, flags):
    if flags.clusters:
        print("CLUSTER:", flags.clusters)
    for job, number, status in state.execute(
            "SELECT job, number, state FROM task WHERE cluster = ? AND name = ?",
            (flags.clusters, flags.name)):
        print(f"{job}_{number} {status} None")


def scancel(state, flags):
    state.execute(f"UPDATE task SET state = 'CANCELLED' WHERE {LIVE} AND cluster = ? AND name = ?",
                  (flags.clusters, flags.name))


def main(file, command, *words):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for flag in ("--array", "--clusters", "--job-name", "--name", "--chdir", "--wrap"):
        parser.add_argument(flag, default="", nargs="?")  # squeue's --array takes no value
    parser.add_argument("--test-only", action="store_true")
    with closing(sqlite3.connect(file, timeout=60)) as state, state:
        state.execute("INSERT INTO call VALUES (?)", (command,))
        status = globals()[command](state, parser.parse_known_args(words)[0])
        state.execute(SCHEDULE)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
