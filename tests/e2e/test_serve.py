"""The HTTP routes of `tourney serve`, tested without a browser."""

import signal
import socket
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import pytest

import leagues
from pages import HOSTILE, PATIENCE, league, serving


def search(server, **filters):
    ids, start = [], 0
    while start is not None:
        found = server.ask("rounds", **filters, **{"from": start})
        assert len(found["rounds"]) <= 50
        ids += [each["id"] for each in found["rounds"]]
        start = found["next"]
    return ids


def test_it_listens_on_loopback_alone(server):
    with open("/proc/net/tcp") as table:
        rows = [line.split() for line in table]
    port = f":{server.port:04X}"
    listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(port)]
    assert listening == ["0100007F" + port]


@pytest.mark.parametrize("host, status", [
    ("localhost:1234", 200), ("LOCALHOST", 200), ("127.0.0.1", 200), ("[::1]:80", 200),
    ("elsewhere.example", 403), ("localhost.example:80", 403), ("127.0.0.1.example", 403),
    ("", 403),
])
def test_the_host_header_must_name_this_machine(server, host, status):
    assert server.request("/", Host=host)[0] == status
    assert server.request("/api/overview", Host=host)[0] == status


def test_another_sites_page_may_not_ask(server):
    assert server.request("/api/index", **{"Sec-Fetch-Site": "cross-site"})[0] == 403


def test_only_pages_are_served_and_only_for_reading(server):
    assert server.request("/tourney.db")[0] == 404
    assert server.request("/../league.toml")[0] == 404
    assert server.request("/api/query", method="POST")[0] == 405


@pytest.mark.parametrize("topic, params, cause", [
    ("round", {"id": "seven"}, "not an id"),
    ("round", {"id": 10_000_099_999}, "10000099999"),
    ("overview", {"tournament": "missing"}, "missing"),
    ("rounds", {"outcome": "glory"}, "win, draw or loss"),
    ("rounds", {"verdict": "XYZ"}, "XYZ"),
    ("nothing", {}, "no such question"),
])
def test_a_bad_question_is_told_its_cause(server, topic, params, cause):
    assert cause in server.ask(topic, status=400, **params)["error"]


@pytest.mark.parametrize("entrant", ["", "random", HOSTILE])
def test_filters_find_the_rounds_that_sql_finds(played, server, entrant):
    ids = {each["label"]: each["id"] for each in server.ask("rounds")["entrants"]}
    seats = played.query("SELECT round_id, entrant, outcome, verdict FROM results")
    matched = 0
    for outcome in ["", "win", "draw", "loss"]:
        for verdict in ["", "OK", "fault", "RE", "TLE"]:
            expected = sorted({
                seat["round_id"] for seat in seats
                if entrant in ("", seat["entrant"]) and outcome in ("", seat["outcome"])
                and verdict in ("", seat["verdict"], "fault" * (seat["verdict"] != "OK") or "")})
            found = search(server, entrant=ids.get(entrant, ""), outcome=outcome, verdict=verdict)
            assert found == expected, (outcome, verdict)
            matched += len(found)
    assert matched > 100


def test_a_query_keeps_large_numbers_whole_and_stops_at_a_thousand_rows(server):
    assert server.ask("query", sql="SELECT 9007199254740993, NULL")["rows"] == [
        ["9007199254740993", None]]
    result = server.ask("query", sql="WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL "
                                     "SELECT i + 1 FROM n) SELECT i FROM n")
    assert len(result["rows"]) == 1000 and not result["complete"]


def test_an_endless_query_is_stopped(server):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    assert "5 s" in server.ask("query", status=400, sql=endless)["error"]


def test_a_query_can_neither_write_nor_reach_another_file(played, server):
    other, copy = played.folder / "other.db", played.folder / "copy.db"
    with closing(sqlite3.connect(other)) as database:
        database.execute("CREATE TABLE private (text)")
    before = played.query("SELECT * FROM standings")
    for sql in ["DELETE FROM tally", "DROP VIEW standings", "PRAGMA user_version = 99",
                "CREATE TEMP TABLE t (a)", f"ATTACH '{other}' AS other", f"VACUUM INTO '{copy}'",
                f"SELECT readfile('{other}')", "SELECT 1; DELETE FROM tally"]:
        assert server.ask("query", status=400, sql=sql)["error"], sql
    assert played.query("SELECT * FROM standings") == before
    assert not copy.exists()


def test_a_port_in_use_is_refused(played):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = played("serve", "--port", taken.getsockname()[1], status=2)
    assert "--port 0" in refused.stderr


def test_a_file_that_is_no_database_is_refused_before_listening(tourney):
    tourney.write("tourney.db", "not a database, but long enough to be taken for one\n" * 20)
    assert tourney("serve", "--port", 0, status=2).stdout == ""


def test_it_follows_a_run_that_starts_later(tourney):
    with serving(tourney) as live:
        assert live.ask("index")["tournaments"] == []
        assert not (tourney.folder / "tourney.db").exists()
        tourney.write("tourney.db", "")  # as a run leaves it for a moment
        assert live.ask("index")["tournaments"] == []
        league(tourney, run=False)
        with tourney.start("run", "league.toml", "--rounds", 10**7, "--jobs", 1) as run:
            counts = set()
            while len(counts - {0}) < 2 and run.poll() is None:
                if live.ask("index")["tournaments"]:
                    counts.add(live.ask("overview")["heading"]["rounds"])
                time.sleep(0.1)
            run.send_signal(signal.SIGINT)
            run.communicate()
        assert len(counts - {0}) == 2
        heading = live.ask("overview")["heading"]
    stored = tourney.query("SELECT count(DISTINCT round_id) AS n FROM results")[0]["n"]
    assert (heading["state"], heading["rounds"]) == ("interrupted", stored)


def test_clients_that_send_slowly_block_neither_others_nor_the_end(played):
    with ExitStack() as stack, serving(played) as live:
        slow = [stack.enter_context(socket.create_connection(("127.0.0.1", live.port), PATIENCE))
                for _ in range(70)]
        stop = threading.Event()

        def trickle():
            while not stop.wait(0.2):
                for client in slow:
                    with suppress(OSError):
                        client.send(b"G")
        sender = threading.Thread(target=trickle)
        sender.start()
        stack.callback(sender.join)
        stack.callback(stop.set)
        assert live.ask("index")["tournaments"]
        slow.append(stack.enter_context(socket.create_connection(("127.0.0.1", live.port))))
        assert live.ask("index")["tournaments"]
        live.process.send_signal(signal.SIGINT)
        assert live.process.wait(PATIENCE) == 130


def test_overlapping_queries_each_get_their_own_answer(server):
    count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {}) " \
            "SELECT count(*) FROM n"
    limits = range(100_000, 100_004)
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda limit: server.ask("query", sql=count.format(limit)), limits)
        assert [answer["rows"] for answer in answers] == [[[str(limit)]] for limit in limits]


def test_a_ladder_lists_only_rounds_that_share_the_seed(tourney):
    field = [f"r{n}=random" for n in range(3)]
    tourney("run", leagues.league(tourney, field, format="ladder", rounds=200))
    (first,) = tourney.query("SELECT min(round_id) AS id FROM replays")
    with serving(tourney) as live:
        shown = live.ask("round", id=first["id"])
    assert [(other["id"], other["seed"]) for other in shown["same_seed"]] == [
        (first["id"] + 1, shown["seed"])]


def test_the_cases_of_a_ladder_keep_to_their_limit(tourney):
    field = [f"r{n}=random" for n in range(6)]
    tourney("run", leagues.league(tourney, field, format="ladder", rounds=2400))
    with serving(tourney) as live:
        cases = live.ask("cases")
    assert (len(cases["rows"]), cases["is_whole"]) == (1000, False)


def test_a_pair_that_two_answers_rest_on_has_one_plot(tourney):
    for strategy, rounds in [("hugger", 2), ("voronoi", 40), ("random", 80)]:
        tourney("run", leagues.league(tourney, [f"me={strategy}"], format="ladder", rounds=rounds))
    with serving(tourney) as live:
        assert len(live.ask("overview")["answers"]) == 2
        plots = live.ask("highlights")["evidence"]
    assert [plot["title"] for plot in plots] == ["How the evidence grew: me@2 against me@3"]
