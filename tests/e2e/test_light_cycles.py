"""Light cycles through the runner: several seats, simultaneous moves, programs among libraries."""

import sys

from harness import ROOT

STARTERS = ROOT / "plugins/light-cycles/starters"


def four_seats(tourney, mine, *words):
    tourney.write("four.toml", f"""
        format = "round-robin"
        seats = 4
        rounds = 40
        entrant = [
          {{ name = "mine", {mine} }},
          {{ name = "voronoi", strategy = "voronoi" }},
          {{ name = "one", strategy = "random" }},
          {{ name = "other", strategy = "random" }},
        ]
        [game]
        name = "light-cycles"
        settings = {{ size = 12, walls = 0 }}
    """)
    tourney("run", "four.toml", *words)
    return tourney.query("SELECT * FROM results ORDER BY round_id, seat", *words)


def test_the_example_ranks_voronoi_over_the_starter_over_random(tourney):
    tourney("run", ROOT / "configs/light-cycles.toml")
    rows = tourney.query("SELECT entrant, faults FROM standings ORDER BY wins DESC")
    assert rows == [{"entrant": name, "faults": 0} for name in ("voronoi", "starter", "random")]
    tourney("verify")


def test_the_starter_rides_alike_as_a_program_and_as_a_library(tourney):
    def essence(rows):
        return [(row["seed"], row["entrant"], row["rank"], row["plies"]) for row in rows]

    program = four_seats(tourney, f'source = "{STARTERS}/bot.py"', "--db", "program.db")
    library = four_seats(tourney, f'plugin = "{STARTERS}/plugin.cpp"', "--db", "library.db")
    assert len(program) == 160
    assert essence(program) == essence(library)


def test_a_rider_that_talks_nonsense_is_last_and_the_others_ride_on(tourney):
    bot = tourney.write("bot.py", "import sys; print('sideways', flush=True); sys.stdin.read()")
    rows = four_seats(tourney, f'command = ["{sys.executable}", "{bot}"]')
    mine = [row for row in rows if row["entrant"] == "mine"]
    assert {(row["verdict"], row["rank"]) for row in mine} == {("WA", 4)}
    assert 'down, left, but it printed "sideways"' in mine[0]["reason"]
    assert {row["verdict"] for row in rows if row not in mine} == {"OK"}
    assert max(row["plies"] for row in rows) > 30
    tourney("verify")


def ride(tourney, seed, typed):
    return tourney("play", "light-cycles", "--set", "walls=0", "--seed", seed, input=typed).stdout


def test_a_person_is_asked_again_and_can_crash(tourney):
    printed = ride(tourney, 1, "north\nD\r\nleft\n")
    assert 'Try again: "north" is not a direction' in printed
    assert "You take place 2 of 2" in printed


def test_a_person_who_enters_the_same_cell_as_the_opponent_shares_first_place(tourney):
    """With this seed the riders start corner to corner, and the opponent goes up."""
    assert "You take place 1 of 2" in ride(tourney, 56, "right\n")


def test_the_game_passes_its_check_with_four_seats(tourney):
    tourney("check", "light-cycles", "--seats", 4)
