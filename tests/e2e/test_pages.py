"""The report and the live page, in headless Chromium."""

import json
import re
import xml.etree.ElementTree as ElementTree

import pytest

from pages import HOSTILE, column, config, move, pictures, plotted, report_of, serving

Keys = pytest.importorskip("selenium.webdriver").Keys
SMALL_KNOCKOUT = 'name = "knockout"\nsettings = { n = 4 }'


@pytest.fixture(scope="module")
def report(played):
    return report_of(played)


def test_a_report_shows_the_standings_and_loads_nothing(browser, played, report):
    browser.open(report)
    rows = played.json("standings")
    assert column(browser, "entrant") == [row["entrant"] for row in rows]
    assert column(browser, "wins") == [str(row["wins"]) for row in rows]
    assert [dot["x"] for dot in plotted(browser, "Rating (Elo)")[0]["data"]] == pytest.approx(
        [row["elo"] for row in rows])
    assert len(browser.all(".heat td[title]")) == 6
    (times,) = plotted(browser, "Longest move of a round")
    assert sum(times["data"]) == pytest.approx(1)
    assert browser.script("return performance.getEntriesByType('resource')") == []


def test_hostile_names_and_stderr_stay_text_on_every_page(browser, played, report, server):
    (fault, *_) = played.query("SELECT round_id FROM results WHERE verdict = 'RE'")
    stderr = "<b id=injected>gave up</b> \\x1b[2J <!--<script>"
    for url, also in [(report, stderr), (f"{server.url}#/round/{fault['round_id']}", stderr),
                      (f"{server.url}#/rounds?verdict=RE", "RE"),
                      (f"{server.url}#/sql?sql=SELECT+entrant+FROM+standings", "3 rows")]:
        browser.open(url)
        assert HOSTILE in browser.text() and also.lower() in browser.text().lower()
        assert browser.all("img, #injected, main script") == []


def test_the_viewer_steps_plays_and_scrubs(browser, report):
    browser.open(report)
    browser.find("a.pick[href^='#/round/']:last-child").click()
    browser.find(".picture canvas")
    last, end = move(browser), pictures(browser)
    browser.press(Keys.HOME)
    start = pictures(browser)
    assert move(browser) == 0 and start != end

    browser.press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert move(browser) == 2
    assert browser.texts(".steps [aria-current] .ordinal") == ["2"]
    browser.find("button[title^=Forward]").click()
    assert move(browser) == 3
    browser.find(".steps li").click()
    assert (move(browser), pictures(browser)) == (0, start)
    browser.find(".transport input").click()
    assert abs(move(browser) - last / 2) <= 1

    browser.choose("Speed", "100 a second")
    browser.find("button[title^=Play]").click()
    browser.until(lambda: move(browser) == last)
    assert pictures(browser) == end
    browser.press(Keys.SPACE)
    browser.until(lambda: browser.texts("button[title^=Play]") == ["Play"])
    assert move(browser) == last


def test_two_rounds_open_side_by_side_where_they_part(browser, report):
    browser.open(report)
    next(pick for pick in browser.all(".pick") if "differ most" in pick.text).click()
    parting = int(browser.find(".parts button").text.split()[-1])
    assert move(browser) == parting
    one, other = pictures(browser)
    assert one != other
    browser.press(Keys.LEFT)
    one, other = pictures(browser)
    assert one == other
    browser.press("P")
    assert move(browser) == parting


def test_any_round_is_reached_by_a_link_with_its_dialogue(browser, played, server):
    (last,) = played.query("SELECT round_id, plies FROM results ORDER BY round_id DESC LIMIT 1")
    browser.open(f"{server.url}#/round/{last['round_id']}?move=3")
    assert browser.texts(".transport output") == [f"3 / {last['plies']}"]
    assert re.search(r"> turn( -?\d+){4}", "\n".join(browser.texts(".steps code")))
    browser.press(Keys.RIGHT)
    browser.until(lambda: browser.driver.current_url.endswith("move=4"))


def test_filters_and_the_sql_box_lead_to_rounds(browser, played, server):
    lost = "SELECT round_id FROM results WHERE entrant = 'hugger' AND outcome = 'loss' ORDER BY 1"
    expected = [str(row["round_id"]) for row in played.query(lost)]
    browser.open(f"{server.url}#/rounds")
    assert len(column(browser, "Round")) == 50
    browser.find("button[title='More rounds']").click()
    browser.until(lambda: len(column(browser, "Round")) == 100)
    browser.choose("entrant", "hugger")
    browser.until(lambda: "Round" in browser.text() and len(browser.all("tbody tr")) == 50)
    browser.choose("outcome", "loss")
    browser.until(lambda: browser.texts("tbody a") == expected)

    browser.find("nav a[href^='#/sql']").click()
    browser.find("textarea").clear()
    browser.find("textarea").send_keys(lost, Keys.CONTROL, Keys.ENTER)
    browser.until(lambda: browser.texts(".result a") == expected)
    browser.find(".result a").click()
    browser.until(lambda: f"Round {expected[0]}" in browser.texts("h2"))


def test_pages_fit_a_phone_and_follow_the_dark_theme(browser, report, server):
    browser.open(report)
    background = "return getComputedStyle(document.body).backgroundColor"
    light = browser.script(background)
    rounds = [pick.get_attribute("href") for pick in browser.all(".pick")]
    browser.emulate(width=360, height=700, theme="dark")
    for url in [report, rounds[0], rounds[-1], f"{server.url}#/rounds", f"{server.url}#/sql"]:
        browser.open(url)
        assert browser.script("return document.documentElement.scrollWidth") <= 360, url
        assert browser.script(background) != light


def test_an_open_page_shows_a_run_that_starts_later_and_then_its_new_rounds(browser, tourney):
    with serving(tourney) as live:
        browser.open(live.url)
        assert "No tournament yet" in browser.text()
        tourney.write("late.toml", config("late", SMALL_KNOCKOUT, {
            "a": 'strategy = "random"', "b": 'strategy = "hugger"'}, format="round-robin"))
        for rounds in (20, 60):
            tourney("run", "late.toml", "--rounds", rounds)
            browser.until(lambda: f"{rounds} rounds" in "".join(browser.texts(".heading")))
        browser.driver.get("about:blank")


def test_a_match_shows_its_sentence_and_how_the_evidence_grew(browser, tourney):
    found = tourney.json("match", "knockout", "hugger", "random", "--set", "n=6")
    browser.open(report_of(tourney))
    assert "hugger is better" in browser.texts(".finding")[0]
    share, low, _high, half = plotted(browser, "Score by rounds")
    assert share["data"][-1]["x"] == found["rounds"]
    assert low["data"][0]["y"] < half["data"][0]["y"] == 0.5 < low["data"][-1]["y"]


def test_an_sprt_has_a_card_with_its_own_title(browser, tourney):
    tourney("match", "knockout", "hugger", "random", "--set", "n=6", "--sprt", "0,20")
    browser.open(report_of(tourney))
    assert [title for title in browser.texts("h2") if "against" in title] == [
        "How the evidence grew: hugger against random", "SPRT: hugger against random"]


def test_a_scored_game_shows_its_scores_and_each_version(browser, tourney):
    for strategy in ("walker", "halver"):
        tourney.write("solo.toml", config(
            "solo", 'name = "huckle-buckle"\nsettings = { size = 12 }',
            {"mine": f'strategy = "{strategy}"'}, format="solo", rounds=50))
        tourney("run", "solo.toml")
    browser.open(report_of(tourney))
    means = tourney.query("SELECT version AS x, mean_score AS y FROM standings ORDER BY version")
    line = plotted(browser, "Mean score by version")[0]["data"]
    assert [(point["x"], point["y"]) for point in line] == [
        (mean["x"], pytest.approx(mean["y"])) for mean in means]
    scores = tourney.query("SELECT version, score FROM results")
    halver = [row["score"] for row in scores if row["version"] == 2]
    shares = plotted(browser, "Score")[0]["data"]
    assert shares == pytest.approx([halver.count(min(row["score"] for row in scores) + i) / 50
                                    for i in range(len(shares))])
    assert sum(shares) == pytest.approx(1)


@pytest.mark.parametrize("format_name, heading", [("swiss", "Swiss stages"),
                                                  ("elimination", "Bracket")])
def test_staged_formats_show_their_stages(browser, tourney, format_name, heading):
    entrants = {f"bot {i}": f'strategy = "{"voronoi" if i == 4 else "random"}"' for i in range(5)}
    tourney.write("staged.toml",
                  config("staged", SMALL_KNOCKOUT, entrants, format=format_name, rounds=40))
    tourney("run", "staged.toml")
    browser.open(report_of(tourney))
    assert heading in browser.texts("h2")
    assert len(browser.all(".stage")) == 3
    assert sorted(browser.texts(".stage:first-child .name")) == sorted(entrants)
    assert "bot 4" in browser.texts(".stage:last-child .won .name")


def test_a_report_of_a_large_league_keeps_to_its_size(tourney):
    entrants = {f"bot {i}": 'strategy = "hugger"' for i in range(40)}
    tourney.write("large.toml", config("large", 'name = "knockout"\nsettings = { n = 100 }',
                                       entrants, format="gauntlet", opponent="bot 0", rounds=2))
    tourney("run", "large.toml")
    html = tourney("report", "-o", "-").stdout
    answers = json.loads(re.search(r'type="application/json">(.*?)</script>', html, re.S)[1])
    linked = {each["id"] for pick in answers["highlights?tournament=1"]["picks"]
              for each in pick["rounds"]}
    kept = {answer["id"] for question, answer in answers.items() if question.startswith("round?")}
    assert set() < kept < linked
    assert len(html.encode()) <= 8 * 2**20
    assert len(answers["overview?tournament=1"]["cross"]["labels"]) == 32


def test_a_report_never_replaces_the_database(played):
    assert "is the database" in played("report", "-o", "./tourney.db", status=2).stderr
    assert played.json("standings")


def test_a_frame_as_svg_holds_the_field_and_both_trails(played):
    (row,) = played.query("SELECT round_id, plies FROM results WHERE verdict = 'OK' LIMIT 1")
    svg = ElementTree.fromstring(played("replay", row["round_id"], "--svg").stdout)
    cells = {path.get("class"): path.get("d").count("M") for path in svg.findall("{*}path")}
    assert cells["ink-floor"] == 127
    assert cells["pale-0"] + cells["pale-1"] >= row["plies"]


def test_a_strangers_game_is_loaded_when_named_and_without_a_picture_gets_its_transcript(
        browser, tourney):
    tourney("new", "game", "nim")
    source = tourney.folder / "nim" / "game.cpp"
    source.write_text(source.read_text().replace("void draw(", "void never_drawn("))
    tourney("run", "nim/tourney.toml", "--rounds", 2)

    advice = tourney("report", "-o", "report.html").stderr
    browser.open((tourney.folder / "report.html").as_uri())
    browser.find(".pick:last-child").click()
    assert "--game" in browser.find(".problem").text

    browser.open(report_of(tourney, "--game", advice.split()[-1]))
    browser.find(".pick:last-child").click()
    browser.find(".steps")
    assert browser.all(".picture") == []
    assert len(browser.all(".steps li")) == move(browser) + 1 > 1
    assert re.search(r"> \d \d \d \d\n< \d \d", "\n".join(browser.texts(".steps code")))


def test_a_suggested_command_names_the_database_if_the_user_did(played, browser, tmp_path):
    database = tmp_path / "my class.db"
    database.write_bytes((played.folder / "tourney.db").read_bytes())
    for words, option in [([], ""), (["--db", database], f" --db '{database}'")]:
        browser.open(report_of(played, *words))
        browser.find("a.pick").click()
        assert browser.find("p > code").text.startswith(f"tourney rerun{option} ")


def test_a_suggested_command_names_the_tournament_of_its_page(browser, tourney):
    for rounds in (2400, 2):
        tourney("match", "knockout", "a=random", "b=random", "--rounds", rounds, "--seed", rounds)
    browser.open(report_of(tourney, "--tournament", 1) + "#/cases")
    browser.find("table")
    assert '"tourney cases --tournament 1" has all' in browser.text()
