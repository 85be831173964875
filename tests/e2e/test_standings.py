"""`tourney standings`, checked against the stored rounds."""

import csv
import re

import pytest

from leagues import by_entrant, league
from stored import sql

THREE = ["random", "hugger", "voronoi"]
SEEKERS = {"game": "huckle-buckle", "format": "solo", "settings": "size = 20"}


def test_the_table_agrees_with_the_rounds(tourney):
    tourney("run", league(tourney, THREE))
    rows = tourney.json("standings")
    stored = by_entrant(tourney.query("SELECT * FROM standings"))
    assert [row["entrant"] for row in rows] == ["voronoi", "hugger", "random"]
    for row in rows:
        for key in ("rounds", "wins", "draws", "losses", "faults"):
            assert row[key] == stored[row["entrant"]][key]
        assert row["share_low"] < row["share"] == pytest.approx(row["wins"] / 400)
        assert row["elo_low"] < row["elo"] < row["elo_high"]
    assert sum(row["elo"] for row in rows) == pytest.approx(0, abs=1e-6)
    crossed = {(row["entrant"], row["opponent"]): row["wins"]
               for row in tourney.json("standings", "--cross")}
    assert crossed == {(row["entrant"], row["opponent"]): row["wins"] for row in tourney.query(
        "SELECT entrant, opponent, sum(outcome = 'win') AS wins FROM results GROUP BY 1, 2")}
    sheet = csv.DictReader(tourney("standings", "--format", "csv").stdout.splitlines())
    assert [row["wins"] for row in sheet] == [str(row["wins"]) for row in rows]
    assert "Bonferroni" in tourney("standings", "--verbose").stdout


def test_a_whitewash_has_a_bound(tourney):
    text = tourney("run", league(tourney, ["champion", "random"], rounds=5000, swap_seats=False,
                                 settings="n = 20"), "--verbose").stdout
    assert "99.926% to 100%" in text
    assert "champion played only the first seat" in text
    assert not re.search(r"\b(nan|inf)", text, re.I)


def test_faults_are_counted_by_their_verdict(tourney):
    loser = "scripted;params = { moves = '1 0, -1 0' }"
    config = league(tourney, ["random", loser], rounds=20, swap_seats=False, settings="n = 20")
    assert "20 WA" in tourney("run", config).stdout


def test_one_round_has_a_wide_interval(tourney):
    tourney("run", league(tourney, ["random", "voronoi"], rounds=1, swap_seats=False))
    assert tourney.json("standings")[0]["share_low"] == pytest.approx(0.025)


def test_an_old_version_stays_in_the_table(tourney):
    for moves in ("0 1", "1 0"):
        mine = f"mine=scripted;params = {{ moves = '{moves}' }}"
        text = tourney("run", league(tourney, ["random", mine])).stdout
    assert "mine@1" in text and "mine@2" in text
    assert {(row["version"], row["current"]) for row in tourney.json("standings")
            if row["entrant"] == "mine"} == {(1, False), (2, True)}


def test_scored_games_show_the_mean_the_worst_and_the_share_of_each_seeds_best(tourney):
    tourney("run", league(tourney, ["walker", "halver", "champion"], **SEEKERS))
    rows = tourney.json("standings")
    stored = by_entrant(tourney.query("""
        SELECT entrant, avg(score) AS mean, max(score) AS worst, avg(1.0 * best / score) AS relative
        FROM (SELECT *, min(score) OVER (PARTITION BY case_index) AS best FROM results)
        GROUP BY entrant"""))
    assert [row["entrant"] for row in rows] == ["champion", "halver", "walker"]
    for row in rows:
        expected = stored[row["entrant"]]
        assert row["mean_score_low"] < row["mean_score"] == pytest.approx(expected["mean"])
        assert row["worst_score"] == expected["worst"]
        assert row["relative_score"] == pytest.approx(expected["relative"])


def test_three_seats_are_rated(tourney):
    tourney("run", league(tourney, ["a=random", "b=random", "c=random", "voronoi"], rounds=30,
                          game="light-cycles", settings="size = 10", seats=3))
    rows = tourney.json("standings")
    assert (rows[0]["entrant"], rows[0]["rounds"]) == ("voronoi", 90)
    assert rows[0]["elo_low"] > rows[1]["elo"]


def test_settings_and_seats_filter_and_group(tourney):
    tourney("run", league(tourney, THREE, settings="n = { sweep = [4, 6, 10] }"))
    grouped = tourney.json("standings", "--by", "n")
    assert [row["n"] for row in grouped] == [4] * 3 + [6] * 3 + [10] * 3
    assert tourney.json("standings", "--where", " N >= 10 ") == [
        {key: value for key, value in row.items() if key != "n"} for row in grouped[6:]]
    seated = {(row["entrant"], row["seat"]): row["wins"]
              for row in tourney.json("standings", "--by", "seat")}
    assert seated == {(row["entrant"], row["seat"]): row["wins"] for row in tourney.query(
        "SELECT entrant, seat, sum(outcome = 'win') AS wins FROM results GROUP BY 1, 2")}


def test_parameters_group(tourney):
    swept = "scripted;params = { moves = { sweep = ['0 1', '1 0'] } }"
    tourney("run", league(tourney, ["random", swept], format="gauntlet", opponent="random"))
    rows = tourney.json("standings", "--by", "moves")
    assert [(row["moves"], row["rounds"]) for row in rows] == [
        (None, 400), ("0 1", 200), ("1 0", 200)]


def test_metrics_filter_and_group(tourney):
    tourney("run", league(tourney, ["halver"], **SEEKERS))
    bins = tourney.json("standings", "--by", "hotter:2")
    assert len(bins) > 1 and sum(row["rounds"] for row in bins) == 200
    assert tourney.json("standings", "--where", "hotter<4")[0]["rounds"] == sum(
        row["rounds"] for row in bins if row["hotter"] < 4)
    assert "0 rounds" in tourney("standings", "--where", "hotter>1000").stdout


def test_a_metric_from_a_bot_filters_and_groups(tourney):
    tourney.write("bot.py", """
        import sys
        rounds, size = map(int, input().split())
        for case in range(rounds):
            print("#metric mood", case % 3, file=sys.stderr, flush=True)
            for step in range(size * size):
                print(*((0, 0) if step == 0 else (1, int(step % size == 0))), flush=True)
                if input() == "correct":
                    break
    """)
    config = league(tourney, ["halver"], rounds=30, **{**SEEKERS, "settings": "size = 6"})
    config.write_text(config.read_text() + "\n[[entrant]]\ncommand = 'python3 bot.py'")
    tourney("run", config)
    means = {row["mood"]: row["mean"] for row in tourney.query(
        "SELECT case_index % 3 AS mood, avg(score) AS mean FROM results "
        "WHERE entrant = 'bot' AND verdict = 'OK' GROUP BY 1")}
    assert {row["mood"]: row["mean_score"] for row in tourney.json("standings", "--by", "mood")
            if row["entrant"] == "bot"} == pytest.approx(means)
    assert by_entrant(tourney.json("standings", "--where", "mood>=1"))["bot"]["rounds"] == 20
    assert tourney.json("compare", "bot", "halver", "--where", "mood=2")["seeds"] == 10
    groups = tourney.json("compare", "bot", "halver", "--by", "mood")["groups"]
    assert [group["seeds"] for group in groups] == [10, 10, 10]


@pytest.mark.parametrize("words, cause", [
    (("--by", "oponent"), 'did you mean "opponent"'),
    (("--where", "n"), "expected a name"),
    (("--where", "n>big"), "needs a number"),
    (("--by", "n:0"), "above 0")])
def test_a_bad_slice_is_refused_with_its_cause(tourney, words, cause):
    tourney("run", league(tourney, THREE, rounds=2))
    assert cause in tourney("standings", *words, status=2).stderr


def test_a_judged_tournament_is_a_grade_sheet(tourney):
    config = league(tourney, ["champion", "scripted;params = { moves = '1 0, -1 0' }"],
                    format="judge", settings="", rounds=150)
    config.write_text(config.read_text() + "\n[[entrant]]\nname = 'broken'\nsource = 'broken.c'")
    tourney.write("broken.c", "int main( {")
    tourney("run", config)
    sheet = csv.DictReader(tourney("standings", "--format", "csv").stdout.splitlines())
    assert [(row["entrant"], row["verdict"], row["tests_passed"], row["first_failure"])
            for row in sheet] == [
        ("champion", "AC", "3", ""), ("scripted", "WA", "0", "1"), ("broken", "CE", "0", "")]


@pytest.mark.parametrize("seats", [2, 3])
def test_earlier_versions_take_no_place_and_move_no_current_entrant(tourney, seats):
    def play(entrants, database):
        config = league(tourney, entrants, game="light-cycles", settings="size = 8", rounds=60,
                        seats=seats)
        return tourney.json("run", config, "--db", database)

    play(["ann=voronoi", "bob=voronoi", "dan=random"], "term.db")
    final = ["ann=voronoi", "bob=voronoi", "dan=voronoi", "eve=random"]
    *current, earlier = play(final, "term.db")
    for row, fresh in zip(current, play(final, "fresh.db"), strict=True):
        assert {**row, "version": 1} == pytest.approx(fresh)
    assert (earlier["entrant"], earlier["rank"], earlier["current"]) == ("dan", None, False)
    assert earlier["elo_high"] < current[0]["elo"] and earlier["rounds"] > 0
    assert "earlier  dan@1" in tourney("standings", "--db", "term.db").stdout
    seeds = [tourney.json("compare", "ann", "bob", "--db", name)["rounds"]
             for name in ("term.db", "fresh.db")]
    assert seeds[0] == seeds[1]


def test_a_pairing_of_a_version_that_is_not_entered_is_called_damage(tourney):
    tourney("match", "chess", "random", "minimax", "--rounds", 2, "--set", "depth=1")
    sql(tourney, "DELETE FROM entry WHERE version = 2")
    for words in [["standings"], ["cases"], ["report"], ["export", "--format", "pgn"]]:
        assert "the database is damaged" in tourney(*words, status=2).stderr
