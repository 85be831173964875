"""`tourney grades`: pass marks against reference bots, in every kind of tournament."""

import csv
import io

import pytest

from contests import contest
from downloads import run_class, says, sheet, write_zip
from harness import ROOT


def league(tourney, top, game="knockout", settings="n = 4", **entrants):
    tables = "".join(f'[[entrant]]\nname = "{name}"\n{keys}\n' for name, keys in entrants.items())
    return tourney.write(
        "t.toml", f'{top}\n[game]\nname = "{game}"\nsettings = {{ {settings} }}\n{tables}')


def share_against(tourney, entrant, reference):
    """Counted from the rounds themselves."""
    return tourney.query(f"""SELECT avg((a.rank < b.rank) + (a.rank = b.rank) / 2.0) AS share
        FROM results AS a JOIN results AS b USING (round_id)
        WHERE a.entrant = '{entrant}' AND b.entrant = '{reference}'""")[0]["share"]


@pytest.mark.parametrize("top", [
    'opponent = "hard"\nrounds = 60', 'format = "round-robin"\nrounds = 60',
    'format = "ladder"\nrounds = 600', 'format = "round-robin"\nrounds = 60\nseats = 3',
    'opponent = "hard"\nrounds = 60\nseats = 4'])
def test_each_entrant_is_graded_by_its_share_against_each_reference(tourney, top):
    game = ("light-cycles", "size = 10") if "seats" in top else ()
    tourney("run", league(tourney, top, *game, strong='strategy = "voronoi"',
                          weak='strategy = "random"', easy='strategy = "random"\npass = "65%"',
                          hard='strategy = "voronoi"\npass = 0'))
    rows = sheet(tourney)
    assert list(rows) == ["strong", "weak"]
    for name, row in rows.items():
        for reference in ["easy", "hard"]:
            assert row[f"against_{reference}"] == pytest.approx(
                share_against(tourney, name, reference))
    assert (rows["strong"]["result"], rows["strong"]["reason"]) == ("pass", None)
    weak = rows["weak"]["against_easy"]
    assert (rows["weak"]["result"], rows["weak"]["reason"]) == (
        "fail", f"{100 * weak:.3g}% against easy is below 65%")
    assert "1 of 2 passed. To pass: 65% against easy" in tourney("grades").stdout
    assert sheet(tourney, "--pass", f"easy={weak!r}")["weak"]["result"] == "pass"
    assert sheet(tourney, "--pass", "Hard=99 %")["strong"]["result"] == "fail"


def test_the_sheet_names_its_tournament(tourney):
    entrants = {"a": 'strategy = "random"', "b": 'strategy = "random"'}
    tourney("run", league(tourney, 'name = "term"\nopponent = "b"\nrounds = 2', **entrants))
    assert tourney("grades", "--json").stderr == ""
    tourney("run", league(tourney, 'name = "final"\nopponent = "b"\nrounds = 2\nseed = 5',
                          **entrants))
    assert "final (tournament 2)" in tourney("grades", "--format", "csv").stderr
    assert tourney("grades", "--tournament", "term").stdout.startswith("term (tournament 1): ")


def test_references_can_be_named_afterwards_and_missing_rounds_leave_a_grade_open(tourney):
    entrants = {"a": 'strategy = "voronoi"', "b": 'strategy = "hugger"', "c": 'strategy = "random"'}
    config = league(tourney, 'opponent = "c"\nrounds = 40\nbatch = 5', **entrants)
    tourney("run", config, "--shard", "1/2", "--db", "part.db")
    row = sheet(tourney, "--db", "part.db", "--pass", "c=10%")["a"]
    assert (row["result"], row["reason"]) == ("pending", "not finished yet against c")
    tourney("run", config)
    assert sheet(tourney, "--pass", "c=10%")["a"]["result"] == "pass"
    rows = sheet(tourney, "--pass", "b=10%")
    assert [(name, row["reason"]) for name, row in rows.items()] == [
        ("a", "not played yet against b")]
    assert sheet(tourney, "--against", "b@1")["a"]["against_b"] is None
    for value, told in [("d=1", 'unknown entrant "d"'), ("c=60", '"60%"'), ("c", "ENTRANT=MARK")]:
        assert told in tourney("grades", "--pass", value, status=2).stderr


def test_the_sheet_says_why_and_its_text_stays_text(tourney):
    write_zip(tourney, "download.zip", {
        "=1+1_1_assignsubmission_file/bot.py": says("nonsense"),
        "Syn|Tax_2_assignsubmission_file/bot.py": "def (:\n",
        "Slow_3_assignsubmission_file/bot.py": "while True: pass\n"})
    run_class(tourney, 'source = "download.zip"\n'
              'limits = { move_time = "300ms", startup_time = "500ms" }')
    text = tourney("grades", "--format", "csv", "--pass", "jury=50%").stdout
    reasons = {row["student"]: row["reason"] for row in csv.DictReader(io.StringIO(text))}
    assert reasons["'=1+1"] == "0% against jury is below 50%; wrong answer (WA) in 2 rounds"
    assert reasons["Slow"].endswith("time limit exceeded (TLE) in 2 rounds")
    assert reasons["Syn|Tax"].startswith("it did not build") and "SyntaxError" in reasons["Syn|Tax"]
    assert "\n" not in reasons["Syn|Tax"]
    assert "Syn\\|Tax" in tourney("grades", "--format", "markdown").stdout
    assert sheet(tourney)["=1+1"]["reason"] == "wrong answer (WA) in 2 rounds"


@pytest.mark.parametrize("payoff, shares", [("high-score", [0.5, 2]), ("low-score", [2, 0.5])])
def test_a_solo_score_is_graded_as_a_share_of_the_references(tourney, payoff, shares):
    config = contest(tourney, {"low": "50", "high": "200", "shaky": "s % 2 ? 100 : -1",
                               "base": "100"}, f"payoff = '{payoff}'", rounds=12)
    config.write_text(config.read_text() + "\npass = 0.9")
    tourney("run", config)
    rows = sheet(tourney)
    assert 0 < rows["shaky"]["faults"] < 12
    assert [rows[name]["against_base"] for name in ["low", "high", "shaky"]] == pytest.approx(
        [*shares, 1 - rows["shaky"]["faults"] / 12])
    assert [rows[name]["result"] == "pass" for name in ["low", "high"]] == [
        share > 1 for share in shares]


def test_a_judged_sheet_has_the_fields_of_the_standings(tourney):
    tourney.write("s/good.py", (ROOT / "plugins/huckle-buckle/starters/bot.py").read_text())
    tourney.write("s/bad.py", says("nonsense"))
    tourney.write("t.toml", 'format = "judge"\ntests = 2\nrounds_per_test = 2\n[game]\n'
                  'name = "huckle-buckle"\n[[entrant]]\nsource = "s/*"')
    tourney("run", "t.toml")
    rows = sheet(tourney)
    for old in tourney.json("standings"):
        for key in old.keys() - {"reason", "current"}:
            assert rows[old["entrant"]][key] == old[key], key
    assert (rows["good"]["result"], rows["bad"]["result"]) == ("pass", "fail")
    assert rows["bad"]["reason"].startswith("wrong answer (WA) on test 1: ")


@pytest.mark.parametrize("keys, told", [
    ('strategy = "hugger"\npass = 60', 't.toml:13: pass: "60" is not a share'),
    ('source = "*.py"\npass = 0.5', "t.toml:13: `pass` goes with a reference bot"),
    ('strategy = "hugger"\nroster = "a.csv"', "t.toml:13: `roster` goes with `source`"),
    ('source = "a.py"\nroster = "a.csv"', "t.toml:13: `roster` goes with a download")])
def test_a_key_in_the_wrong_place_is_refused(tourney, keys, told):
    tourney.write("a.py", "")
    tourney.write("a.csv", "Ada")
    assert told in run_class(tourney, keys, status=2)


@pytest.mark.parametrize("versions", [("a@1", "a@2"), ("a@2", "a@1")])
def test_a_name_means_its_newest_version_in_the_tournament(tourney, versions):
    for strategy in ["random", "voronoi"]:
        tourney("run", league(tourney, "rounds = 2", a=f'strategy = "{strategy}"',
                              b='strategy = "hugger"'))
    tourney("match", "knockout", *versions, "--set", "n=4", "--rounds", 20)
    by_name = sheet(tourney, "--against", "a")
    assert by_name == sheet(tourney, "--against", "a@2") != sheet(tourney, "--against", "a@1")
    assert 'unknown entrant "a@"' in tourney("grades", "--against", "a@", status=2).stderr
