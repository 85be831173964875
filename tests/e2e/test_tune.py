"""`tourney tune` finds known best values, and tests them honestly."""

import json
import signal
import time
import tomllib

import pytest

from hills import EVERY_KIND, HILL, RIVAL, X, hill

TRIALS = "SELECT * FROM trials ORDER BY trial"


def tune(tourney, rounds, *words):
    return tourney.json("tune", "hill.toml", "--rounds", rounds, *words)


@pytest.mark.parametrize("top", ["", 'opponent = "rival"', "seats = 1", "seats = [2, 3]"])
def test_it_finds_the_best_value_of_every_kind_of_parameter(tourney, top):
    hill(tourney, EVERY_KIND, top=top, others=RIVAL)
    result = tune(tourney, 60000)
    params = result["params"]
    assert params["x"] == pytest.approx(0.7, abs=0.06)
    assert 0.003 < params["rate"] < 0.03
    assert (params["steps"], params["gear"]) == (6, "rope")
    assert result["improved"] is True
    assert {row["parameter"] for row in result["parameters"] if row["matters"]} == {
        "x", "rate", "steps", "gear"}

    [stored] = tourney.query("SELECT (SELECT sum(rounds) FROM trials) AS trials, "
                             "(SELECT count(*) FROM replays) AS test")
    assert 59000 < stored["trials"] + stored["test"] == result["rounds"] <= 60000
    assert stored["test"] >= 11900
    assert sorted(f"{row['entrant']}@{row['version']}" for row in tourney.json("versions")) == [
        "mine@1", "mine@2", *["rival@1"] * ("opponent" in top)]


def test_the_printed_line_is_the_stored_version(tourney):
    hill(tourney, X + ", steps = 5")
    printed = tourney("tune", "hill.toml", "--rounds", 4000).stdout
    assert printed.startswith("The tuned values (mine@2) are better than the starting values")
    [line] = [line for line in printed.splitlines() if line.startswith("params = ")]
    assert tomllib.loads(line)["params"] == tune(tourney, 4000)["params"]
    hill(tourney, line.removeprefix("params = {").removesuffix("}"), others=RIVAL)
    tourney("run", "hill.toml", "--rounds", 2)
    assert {row["version"] for row in tourney.query(
        "SELECT version FROM standings WHERE entrant = 'mine'", "--tournament", "hill")} == {2}


def test_no_gain_is_claimed_for_a_parameter_without_effect(tourney):
    hill(tourney, "idle = { tune = [0.0, 1.0] }")
    for seed in range(1, 6):
        result = tune(tourney, 2000, "--seed", seed)
        assert result["improved"] is not True
        assert not result["parameters"][0]["matters"]


def test_the_result_does_not_depend_on_the_jobs(tourney):
    hill(tourney, EVERY_KIND, top='opponent = "rival"', game='objective = "mean"', others=RIVAL)
    one, five = (tune(tourney, 20000, "--jobs", jobs, "--db", f"{jobs}.db") for jobs in (1, 5))
    assert one == five
    assert tourney.query(TRIALS, "--db", "1.db") == tourney.query(TRIALS, "--db", "5.db")


def test_a_finished_tuning_plays_nothing_more_unless_its_budget_grows(tourney):
    hill(tourney)
    first = tune(tourney, 2000)
    trials = tourney.query(TRIALS)
    assert tune(tourney, 2000) == first
    for rounds in (1000, 2100):
        assert "already played" in tourney("tune", "hill.toml", "--rounds", rounds, status=2).stderr
    assert tune(tourney, 2000) == first
    longer = tune(tourney, 8000)
    assert tourney.query(TRIALS)[:len(trials)] == trials
    assert longer["trials"] > first["trials"]
    assert 7900 < longer["rounds"] <= 8000
    assert tune(tourney, 8000) == longer


def test_another_range_is_another_tuning_and_one_can_be_removed(tourney):
    hill(tourney)
    tune(tourney, 1000)
    hill(tourney, X.replace("1.0", "2.0"))
    assert tune(tourney, 1000)["tournament"] == 2
    tourney("remove", "tournament", 1)
    assert tourney.query("SELECT DISTINCT tournament FROM trials") == [{"tournament": 2}]
    assert tourney.query("SELECT * FROM trials", "--tournament", 2) == tourney.query(TRIALS)
    assert "cannot be merged" in tourney("merge", "tourney.db", "--db", "b.db", status=2).stderr


def test_a_time_ends_both_the_trials_and_the_test(tourney):
    hill(tourney)
    result = tourney.json("tune", "hill.toml", "--time", "3s")
    assert result["trials"] > 0
    assert result["rounds"] == result["trial_rounds"] + result["test_rounds"]


def test_ctrl_c_keeps_the_trials_and_the_stored_tuning_can_be_read(tourney):
    hill(tourney)
    with tourney.start("tune", "hill.toml", "--rounds", 4e9,
                       preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        while "best so far: x=" not in (line := run.stderr.readline()):
            assert line
        run.send_signal(signal.SIGINT)
        assert "To resume" in run.stderr.read()
    assert run.returncode == 130
    assert tourney.json("tournaments")[0]["state"] == "interrupted"
    tourney("standings")
    tourney("report", "-o", "r.html", "--game", HILL)


@pytest.mark.parametrize("top", ["", "seats = 1"])
def test_a_library_that_crashes_is_a_bad_variant(tourney, top):
    hill(tourney, X + ", edge = 0.6", top=top)
    result = tune(tourney, 600)
    assert 0.3 < result["params"]["x"] <= 0.6
    for trial in tourney.query(TRIALS):
        assert trial["faults"] == trial["cases"] * (json.loads(trial["params"])["x"] > 0.6)
    assert tourney.query("SELECT * FROM faults") == []


def test_a_tuning_with_only_faults_says_so(tourney):
    hill(tourney, X + ", edge = -1", top="seats = 1")
    printed = tourney("tune", "hill.toml", "--rounds", 40, status=1).stdout
    assert printed.startswith("Nothing was tuned, because every trial had only faults.")


def test_a_misspelt_placeholder_is_noticed_and_a_real_keeps_its_point(tourney):
    tourney.write("bot.sh", f'echo "$@" >> {tourney.folder}/seen; while read go; do echo 5; done')
    hill(tourney, "greed = { tune = [0.0, 2.0] }", 'command = "sh bot.sh {gred} {greed}"')
    warning = tourney("tune", "hill.toml", "--rounds", 40).stderr
    assert '{gred} is no parameter, so it is not replaced (did you mean "greed"?)' in warning
    assert "{gred} 1.0\n" in (tourney.folder / "seen").read_text()


def solo_referee(tourney, score):
    """`score` is shell arithmetic on `move` and `seed`. The bot's move is its parameter `n`."""
    tourney.write("ref.sh", f"""
        read word seats seed
        echo $seed >> {tourney.folder}/seen
        printf 'send 0 go\\nask 0\\n'
        read word seat move
        echo end $(( {score} ))
    """)
    tourney.write("bot.sh", "read go; echo $1\n")
    tourney.write("hill.toml", """
        seats = 1
        [game]
        kind = "lines"
        referee = "bash ref.sh"
        payoff = "high-score"
        min_seats = 1
        [[entrant]]
        command = "sh bot.sh {n}"
        params = { n = { tune = [0, 10], start = 1 } }
    """)


def test_the_objective_wins_counts_the_cases_won_and_not_the_mean(tourney):
    solo_referee(tourney, "1000 + (seed % 8 == 0 ? 50 * move : 0 - (move - 4) ** 2)")
    assert abs(tune(tourney, 500, "--objective", "wins")["params"]["n"] - 4) <= 1


C_CLIMBER = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #if defined N && N > 6
    #error too large
    #endif
    int main(int argc, char** argv) {
      int n = SOURCE;
      for (char line[9]; fgets(line, sizeof line, stdin); fflush(stdout))
        printf("%d\\n", 100000 - 2000 * (n - 6) * (n - 6));
    }
"""


@pytest.mark.parametrize("source, keys", [
    ('atoi(strchr(getenv("TOURNEY_PARAMS"), 58) + 1)', 'source = "bot.c"'),
    ('atoi(getenv("DEPTH"))', 'source = "bot.c"\nenv = { DEPTH = "{n}" }'),
    ("atoi(argv[1])", 'build = "cc bot.c -o bot"\ncommand = "./bot {n}"'),
    ("N", 'build = "cc -DN={n} bot.c -o bot"\ncommand = "./bot"'),
], ids=["json", "env", "command", "build"])
def test_a_parameter_reaches_a_program(tourney, source, keys):
    tourney.write("bot.c", C_CLIMBER.replace("SOURCE", source))
    hill(tourney, "n = { tune = [1, 9], start = 2 }", keys, "seats = 1", "settings = { luck = 1 }")
    done = tourney("tune", "hill.toml", "--rounds", 500, "--json")
    result = json.loads(done.stdout)
    assert (result["params"], result["improved"]) == ({"n": 6}, True)
    assert done.stderr.count("building") == 1
    unbuilt = tourney.query("SELECT DISTINCT params FROM trials WHERE reason LIKE 'CE:%too large%'")
    assert bool(unbuilt) == (source == "N")
    assert all(json.loads(row["params"])["n"] > 6 for row in unbuilt)


def test_a_library_need_not_declare_a_constant_of_its_build(tourney):
    hill(tourney, X + ", unknown = { tune = [1, 3] }",
         'strategy = "climber"\nenv = { U = "{unknown}" }')
    assert set(tune(tourney, 200)["params"]) == {"x", "unknown"}


def test_an_edit_of_the_program_stops_the_tuning(tourney):
    script = tourney.write("bot.sh", "while read go; do echo 5; done\n")
    hill(tourney, X, 'command = "sh bot.sh {x}"')
    with tourney.start("tune", "hill.toml", "--rounds", 10**7) as run:
        assert "tuning 1 parameter" in run.stderr.readline()
        time.sleep(0.2)
        script.write_text("while read go; do echo 6; done\n")
        assert "bot.sh changed during the tuning" in run.stderr.read()
    assert run.returncode == 2


# It scores the distance from 7, and notes each case that it sees.
TESTER = """
    read case
    echo $case >> FOLDER/seen
    echo "Score = $(( ($("$@") - 7) ** 2 + case ))" >&2
"""


def test_the_test_has_listed_cases_that_no_trial_saw(tourney):
    tourney.write("tester.sh", TESTER.replace("FOLDER", str(tourney.folder)))
    tourney.write("bot.sh", "echo $1\n")
    for case in range(1, 43):
        tourney.write(f"in/{case:02}.txt", f"{case}\n")
    tourney.write("hill.toml", """
        [game]
        kind = "atcoder"
        referee = "bash tester.sh {p1}"
        inputs = "in/*.txt"
        payoff = "low-score"
        [[entrant]]
        command = "sh bot.sh {n}"
        params = { n = { tune = [0, 10], start = 1 } }
    """)
    result = tune(tourney, 150)
    assert (result["params"], result["test_rounds"]) == ({"n": 7}, 20)
    seen = [int(case) for case in (tourney.folder / "seen").read_text().split()]
    assert sorted(seen[-20:]) == sorted(2 * list(range(4, 41, 4)))
    assert len(seen) == result["rounds"] and all(case % 4 != 0 for case in seen[:-20])
    assert tourney.json("tournaments")[0]["state"] == "finished"


def test_the_test_has_seeds_that_no_trial_saw(tourney):
    solo_referee(tourney, "100 - (move - 7) ** 2 + seed % 3")
    result = tune(tourney, 150)
    seen = (tourney.folder / "seen").read_text().split()
    tested = result["test_rounds"]
    assert result["params"] == {"n": 7} and tested >= 30
    assert set(seen[-tested:]).isdisjoint(seen[:-tested])


def test_a_plugins_list_of_cases_limits_the_test(tourney):
    hill(tourney, top="seats = 1", game="settings = { cases = 40 }")
    result = tune(tourney, 1000)
    assert result["test_rounds"] == 20 and result["rounds"] > 950
    hill(tourney, top="seats = 1", game="settings = { cases = 3 }")
    assert "has only 3 cases" in tourney("tune", "hill.toml", status=2).stderr


def test_run_and_match_play_the_start_values(tourney):
    hill(tourney, X + ', steps = { tune = [1, 8] }, rate = { tune = [1e-4, 1.0], log = true }, '
         'gear = { choices = ["axe", "rope"] }', others=RIVAL)
    tourney("run", "hill.toml", "--rounds", 2, "--db", "run.db")
    tourney("match", "hill.toml", "mine", "rival", "--rounds", 2, "--db", "match.db")
    for database in ("run.db", "match.db"):
        [row] = tourney.query("SELECT params FROM versions WHERE entrant = 'mine'",
                              "--db", database)
        assert json.loads(row["params"]).items() >= {
            "x": 0.2, "steps": 4, "rate": 0.01, "gear": "axe"}.items()


@pytest.mark.parametrize("params, cause", [
    ("x = { tune = [1.0, 0.0] }", "the first value must be the lower"),
    ("x = { tune = [1, 1] }", "the first value must be the lower"),
    ("x = { tune = [0.0] }", "the lowest value and then the highest"),
    ('x = { tune = ["0", "1"] }', "must be a number"),
    ("x = { tune = [0.0, 1.0], start = 2 }", "the start 2 is outside the range [0, 1]"),
    ("x = { tune = [0, 1], start = 0.5 }", "write [0.0, 1.0]"),
    ("x = { tune = [0.0, 1.0], log = true }", "must be above 0"),
    ("x = { tune = [0.0, 1.0], strat = 1 }", 'did you mean "start"'),
    ("x = { tune = [0.0, 1.0], sweep = [1] }", "exactly one of"),
    ("x = { tune = [0.0, 11.0] }", "must be from -10 to 10"),
    ("steps = { tune = [0.0, 8.0] }", "must be a whole number"),
    ('gear = { choices = ["rope"] }', "2 to 32 values"),
    ('gear = { choices = ["rope", "rope"] }', "twice"),
    ('gear = { choices = ["rope", "ski"] }', '"ski"'),
    ('gear = { choices = ["rope", "axe"], start = "none" }', "not one of its choices"),
])
def test_a_wrong_range_is_a_config_error(tourney, params, cause):
    hill(tourney, params, others=RIVAL)
    for command in ("run", "tune"):
        message = tourney(command, "hill.toml", status=2).stderr
        assert "hill.toml:7" in message and cause in message
    assert not (tourney.folder / "tourney.db").exists()


@pytest.mark.parametrize("params, others, words, cause", [
    ("x = 0.5", "", [], "no entrant has a parameter to tune"),
    (X + ", steps = { sweep = [1, 2] }", "", [], "write `choices` in place of `sweep`"),
    (X, RIVAL.replace("x = 0.4", X), [], "choose one with --entrant"),
    (X, "", ["--entrant", "mien"], 'did you mean "mine"'),
    (X, "", ["--rounds", 10], "needs at least 40"),
    (X, "", ["--rounds", 100, "--time", "1s"], "not both"),
])
def test_what_cannot_be_tuned_is_refused(tourney, params, others, words, cause):
    hill(tourney, params, others=others)
    assert cause in tourney("tune", "hill.toml", *words, status=2).stderr
