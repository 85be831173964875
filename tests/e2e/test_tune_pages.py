"""The report and the live page plot a tuning, in headless Chromium."""

import signal

from hills import EVERY_KIND, HILL, hill
from pages import HOSTILE, serving

PLOTTED = """return Object.fromEntries([...document.querySelectorAll("canvas")].map((canvas) =>
    [canvas.ariaLabel, Chart.getChart(canvas)?.data.datasets[0].data.map(({x, y}) => [x, y])]))"""


def test_the_report_plots_each_path_and_effect(browser, tourney):
    hill(tourney, EVERY_KIND)
    result = tourney.json("tune", "hill.toml", "--rounds", 20000)
    tourney("report", "-o", "r.html", "--game", HILL)
    browser.open((tourney.folder / "r.html").as_uri())
    plots = browser.script(PLOTTED)
    for name in ("x", "steps", "rate"):
        path = plots[f"The best estimate of {name} by rounds played"]
        assert path[0] == [0, {"x": 0.2, "steps": 3, "rate": 0.5}[name]]
        assert path[-1] == [result["trial_rounds"], result["params"][name]]
    top, _ = max(plots["The effect of x on strength"], key=lambda point: point[1])
    assert abs(top - 0.7) < 0.15
    none, rope, axe = (change for _, change in plots["The effect of gear on strength"])
    assert rope > max(none, axe)
    assert "mine@2 is better than mine@1" in browser.text()


def test_the_live_page_follows_a_tuning_and_keeps_names_as_text(browser, tourney):
    name = HOSTILE.replace('"', '\\"')
    tourney.write("bot.sh", "while read go; do echo 5; done\n")
    hill(tourney, f'"{name}" = {{ choices = ["{name}", "b"] }}', 'command = "sh bot.sh"')
    with serving(tourney) as live, tourney.start("tune", "hill.toml", "-q", "--time", "1h") as run:
        try:
            browser.open(live.url)
            label = f"The best estimate of {HOSTILE} by rounds played"
            browser.until(lambda: len(browser.script(PLOTTED).get(label) or []) > 1)
            assert browser.texts(".badge") == ["running"] and not browser.all("img")
        finally:
            run.send_signal(signal.SIGTERM)
            browser.driver.get("about:blank")
