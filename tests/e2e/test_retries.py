"""A killed player's round is played again, from a small budget, and dying gains it nothing."""

import signal

import pytest

from misbehaving import BIDS, command, rows, write_config

# Bids its seed's digits. It dies in the cases that `dies` picks, but only the first time there.
BOT = """
    import os, random, time
    case, seat = int(os.environ["TOURNEY_FIRST_CASE"]), os.environ["TOURNEY_SEAT"]
    random.seed(os.environ["TOURNEY_SEED"])
    mark = f"{os.environ['MARKS']}/{case}-{seat}"
    if eval(os.environ.get("DIES", "False")) and not os.path.exists(mark):
        open(mark, "w")
        eval(os.environ.get("BY", "os.kill(os.getpid(), 9)"))
    for _ in range(3):
        print(random.randrange(10), flush=True)
    """
RETRIES = """SELECT entrant, case_index, seat, retries FROM retries
             JOIN (SELECT round_id, seat, case_index FROM results) USING (round_id, seat)
             ORDER BY case_index, seat"""


def play(tourney, database, dies="False", *flags, top="", by=None):
    tourney.write("bot.py", BOT)
    marks = tourney.folder / f"marks of {database}"
    marks.mkdir(exist_ok=True)
    bot = command("python3", "-S", "bot.py")
    config = write_config(tourney, f'plugin = "{BIDS}"', {"bot": bot, "jury": 'strategy = "near"'},
                          f"rounds = 16\nbatch = 1\n{top}")
    env = {**tourney.env, "DIES": dies, "MARKS": str(marks), **({"BY": by} if by else {})}
    return tourney("run", config, "--db", database, *flags, env=env).stderr


def faults(tourney, database):
    return [(row["case_index"], row["seat"]) for row in rows(tourney, database)
            if row["verdict"] != "OK"]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_kills_within_the_budget_are_logged_and_counted_and_change_no_row(tourney, number):
    play(tourney, "unbroken.db")
    log = play(tourney, "killed.db", "case == 5", by=f"os.kill(os.getpid(), {number})")
    assert rows(tourney, "killed.db") == rows(tourney, "unbroken.db")
    assert log.count("bot was killed by a signal") == 2
    assert tourney.query(RETRIES, "--db", "killed.db") == [
        {"entrant": "bot", "case_index": 5, "seat": seat, "retries": 1} for seat in (0, 1)]


@pytest.mark.parametrize("jobs", [1, 6])
def test_the_budget_is_spent_in_case_order(tourney, jobs):
    play(tourney, "t.db", "case % 2 == 1", "--jobs", jobs)
    assert faults(tourney, "t.db") == [(3, 1), (5, 0), (5, 1), (7, 0), (7, 1)]


def test_a_later_run_finds_the_budget_spent(tourney):
    play(tourney, "t.db", "case % 2 == 1", "--rounds", 4)
    assert faults(tourney, "t.db") == []
    play(tourney, "t.db", "case % 2 == 1")
    assert faults(tourney, "t.db") == [(3, 1), (5, 0), (5, 1), (7, 0), (7, 1)]


def test_a_config_may_allow_no_retry(tourney):
    play(tourney, "t.db", "case == 0", top="kill_retries = 0")
    assert faults(tourney, "t.db") == [(0, 0), (0, 1)]


@pytest.mark.parametrize("status", [129, 130, 137, 143])
def test_an_exit_status_is_never_a_kill(tourney, status):
    play(tourney, "t.db", "case == 2", by=f"os._exit({status})")
    assert faults(tourney, "t.db") == [(2, 0), (2, 1)]
    assert tourney.query("SELECT * FROM retries", "--db", "t.db") == []


def test_a_kill_of_the_worker_spends_nothing(tourney):
    play(tourney, "unbroken.db")
    play(tourney, "t.db", "case % 2 == 1", by="os.kill(os.getppid(), 15) or time.sleep(99)")
    assert rows(tourney, "t.db") == rows(tourney, "unbroken.db")
    assert tourney.query("SELECT * FROM retries", "--db", "t.db") == []


def test_a_retry_does_not_undo_the_rounds_before_the_death(tourney):
    bot = tourney.write("bot.sh", """
        #!/bin/sh
        # It has no seat when tourney only tries whether it starts.
        [ -e "$MARK" ] || [ -z "$TOURNEY_SEAT" ] && exec yes 9
        : >"$MARK"
        printf '0\\n0\\n0\\n0\\n0\\n0\\n'
        kill -9 $$
        """, executable=True)
    config = write_config(tourney, f'plugin = "{BIDS}"',
                          {"bot": command(bot), "jury": 'strategy = "near"'},
                          "rounds = 4\nswap_seats = false")
    tourney("run", config, env={**tourney.env, "MARK": str(tourney.folder / "mark")})
    played = [row for row in rows(tourney) if row["entrant"] == "bot"]
    assert [row["replay"][1::2] for row in played] == ["000", "000", "999", "999"]
    assert {row["verdict"] for row in played} == {"OK"}


@pytest.mark.parametrize("victim, retries", [("referee", None), ("bot", 1)])
def test_a_line_that_a_kill_cuts_short_does_not_count(tourney, victim, retries):
    def script(name, cut, rest):
        # Neither variable is set when tourney only tries whether a program starts.
        dies = (f'[ "$TOURNEY_SEAT$TOURNEY_SETTINGS" ] && mkdir "$MARK" && '
                f'{{ printf {cut}; kill -9 $$; }}\n' if name == victim else "")
        tourney.write(f"{name}.sh", f"#!/bin/sh\n{dies}{rest}\n", executable=True)

    script("referee", "as", 'read -r _; echo ask 0; read -r _ _ move; echo "end 0${move#RE}"')
    script("bot", "1", "echo 125")
    tourney.write("t.toml", """
        rounds  = 1
        entrant = [{ command = "./bot.sh" }]
        game    = { kind = "lines", referee = "./referee.sh", max_seats = 1, payoff = "high-score" }
        """)
    tourney("run", "t.toml", env={**tourney.env, "MARK": str(tourney.folder / "mark")})
    assert tourney.query("SELECT score, (SELECT retries FROM retries) AS retries FROM results") == [
        {"score": 125, "retries": retries}]
