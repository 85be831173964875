"""Checks that today's program still accepts what each release wrote and accepted."""

import json

import pytest

import releases
from pages import serving
from releases import RELEASES, run_line, view_rows
from stored import sql

PROMISES = {folder.name: json.loads((folder / "promises.json").read_text())
            for folder in sorted(RELEASES.glob("[0-9]*"))}
OF_RELAY = "WHERE tournament = (SELECT tournament FROM tournaments WHERE name = 'relay')"
ROUNDS = f"""SELECT case_index, seed, entrant, seat, outcome, verdict, plies FROM results
             {OF_RELAY} ORDER BY round_id, seat"""
METRICS = f"SELECT case_index, seat, name, value FROM metrics {OF_RELAY} ORDER BY 1, 2, 3, 4"

every_release = pytest.mark.parametrize("release", PROMISES)
first_release = pytest.mark.parametrize("release", ["1"])


def every_promise(kind):
    return pytest.mark.parametrize("release, line, promised", [
        pytest.param(release, line, promised, id=f"{release}-{line}")
        for release, promises in PROMISES.items()
        for line, promised in promises.get(kind, {}).items()])


def every_config(pattern):
    return pytest.mark.parametrize("release, config", [
        (release, str(path.relative_to(RELEASES / release)))
        for release in PROMISES for path in sorted((RELEASES / release).glob(pattern))])


@pytest.fixture
def old(tourney, release):
    """The program, in a copy of the release's folder."""
    return releases.unpack(RELEASES / release, tourney)


def in_order(rows):
    return sorted(rows, key=repr)


@every_release
def test_the_views_show_the_same_columns_and_rows_in_plain_sqlite(old, release):
    old("compact")  # which brings the file up to date
    for view, (columns, *rows) in PROMISES[release]["views"].items():
        _, *found = view_rows(old.folder / "tourney.db", view, ", ".join(columns))
        assert in_order(found) == in_order(rows), view


@every_release
def test_an_older_file_is_read_whole_and_left_as_it_is(old, release):
    for view, (columns, *rows) in PROMISES[release]["views"].items():
        shown = old.query(f"SELECT {', '.join(columns)} FROM {view}")
        assert in_order(list(row.values()) for row in shown) == in_order(rows), view
    assert old.query("SELECT DISTINCT tournament FROM standings", "--tournament", 2) == [
        {"tournament": 2}]
    old("standings")
    old("remove", "tournament", 1, "--dry-run")
    old("report", "-o", "report.html", "--game", "relay.so")
    old("verify", "--game", "relay.so")
    assert old.json("merge", "tourney.db", "--db", "merged.db")["complete"]
    stored = RELEASES / release / "tourney.db"
    assert (old.folder / "tourney.db").read_bytes() == stored.read_bytes()


@every_release
def test_a_new_database_has_every_promised_column(old, release):
    old("run", "relay.toml", "--db", "new.db")
    for view, (columns, *_) in PROMISES[release]["views"].items():
        assert set(columns) <= set(view_rows(old.folder / "new.db", view)[0]), view


@every_release
def test_every_stored_replay_verifies(old):
    assert "again: no difference" in old("verify", "--game", "relay.so").stdout


@every_config("*.toml")
def test_a_config_resumes_with_nothing_played_again(old, config):
    stored = ("results", "trials", "versions")
    before = [old.query(f"SELECT * FROM {view}") for view in stored]
    if config == "tuning.toml":
        old("tune", config)
    else:
        assert "nothing to play" in old("run", config).stderr
    assert [old.query(f"SELECT * FROM {view}") for view in stored] == before


@every_config("checked/*.toml")
def test_a_config_passes_the_check(old, config):
    assert "All is well" in old("check", config).stdout


@every_release
def test_a_longer_run_adds_only_the_missing_rounds(old):
    before = old.query(ROUNDS)
    old("run", "relay.toml", "--rounds", 20)
    after = old.query(ROUNDS)
    assert (len(after), after[:len(before)]) == (40, before)


@every_release
def test_the_plugin_plays_the_same_rounds_as_it_did(old):
    old("run", "relay.toml", "--db", "new.db")
    assert old.query(ROUNDS, "--db", "new.db") == old.query(ROUNDS)
    assert old.query(METRICS, "--db", "new.db") == old.query(METRICS)


@every_release
def test_the_plugin_passes_the_check(old):
    assert "All is well" in old("check", "relay.so").stdout


@every_promise("fields")
def test_json_keeps_its_fields(old, line, promised):
    assert set(promised) <= set(releases.json_fields(old, line))


@every_promise("values")
def test_json_gives_the_same_stored_results(old, line, promised):
    assert releases.json_values(old, line, list(promised)) == promised


@every_promise("columns")
def test_csv_keeps_its_columns_in_their_places(old, line, promised):
    assert releases.csv_columns(old, line)[:len(promised)] == promised


@every_promise("files")
def test_an_export_writes_the_same_files(old, line, promised):
    written = releases.written_files(old, line)
    assert {name: written.get(name) for name in promised} == promised


@every_promise("statuses")
def test_a_command_keeps_its_exit_status(old, line, promised):
    run_line(old, line, status=promised)


@pytest.mark.parametrize("release", [each for each in PROMISES if "routes" in PROMISES[each]])
def test_every_route_keeps_its_status_and_fields(old, release):
    with serving(old, "--game", "relay.so") as server:
        for route, promised in PROMISES[release]["routes"].items():
            answer = releases.route_answer(server, route)
            assert answer["status"] == promised["status"], route
            assert set(promised["fields"]) <= set(answer["fields"]), route


@every_release
def test_every_command_keeps_its_flags(tourney, release):
    for command, promised in PROMISES[release]["flags"].items():
        assert set(promised) <= set(releases.flags_of(tourney, command)), command


@first_release
def test_verify_skips_no_round(old):
    assert old.json("verify", "--game", "relay.so")["rounds"] == 34


@first_release
def test_a_view_that_is_newer_than_the_file_is_empty(old):
    assert old.query("SELECT * FROM retries") == []
    assert old.query("SELECT * FROM retries", "--tournament", 2) == []
    assert '"retries"' in old("query", "SELECT * FROM retires", status=2).stderr


@first_release
def test_an_older_file_that_says_finished_is_checked_against_its_rows(old):
    sql(old, "UPDATE tournament SET rounds = rounds * 2 WHERE game = 'relay'")
    sql(old, "UPDATE pairing SET cases = cases * 2")
    states = "SELECT game, state FROM tournaments WHERE state <> 'finished'"
    assert old.query(states) == [{"game": "relay", "state": "interrupted"}]
    assert "marked finished" in old("verify", "--game", "relay.so", status=1).stdout
    old("compact")
    assert sql(old, states) == [("relay", "interrupted")]
