"""`tourney replay` shows a stored round as text, JSON or a picture."""

import re
from xml.etree import ElementTree

from stored import FIRST_ROUND, cup, sql


def test_a_round_is_shown_as_transcript_moves_field_and_picture(tourney):
    tourney("run", cup(tourney))
    told = tourney.json("replay", FIRST_ROUND)
    assert [seat["entrant"] for seat in told["seats"]] == ["left", "mine"]
    assert told["moves"][-1]["ply"] == told["plies"] > 2
    assert told["seats"][0]["transcript"] in tourney("replay", FIRST_ROUND).stdout
    assert tourney("replay", FIRST_ROUND, "--field").stdout.count("\nPly ") == told["plies"]
    one = tourney("replay", FIRST_ROUND, "--ply", 1).stdout
    assert one.count("\nPly ") == 1 and "Ply 1, left" in one
    picture = tourney("replay", FIRST_ROUND, "--svg").stdout
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert "no ply 9999" in tourney("replay", FIRST_ROUND, "--ply", 9999, status=2).stderr
    assert "no round 7" in tourney("replay", 7, status=2).stderr


def test_a_reader_that_stops_early_is_no_error(tourney):
    tourney("run", cup(tourney))
    with tourney.start("replay", FIRST_ROUND, "--field") as replay:
        replay.stdout.close()
        assert (replay.stderr.read(), replay.wait()) == ("", 0)


def test_a_fault_is_shown_with_its_signal_and_stderr_as_plain_text(tourney):
    tourney.write("bot.sh", """
        #!/bin/sh
        read line
        printf '\\033[31mlast words\\n' >&2
        kill -SEGV $$
        """, executable=True)
    tourney("run", cup(tourney, mine='command = ["./bot.sh"]', rounds=2))
    shown = tourney("replay", tourney.query("faults")[0]["round_id"]).stdout
    assert "RE" in shown and "SIGSEGV" in shown and "last words" in shown
    assert "\x1b" not in shown


def test_a_damaged_replay_is_an_error(tourney):
    tourney("run", cup(tourney))
    sql(tourney, "UPDATE round SET replay = x'ff'")
    assert str(FIRST_ROUND) in tourney("replay", FIRST_ROUND, status=2).stderr


def test_a_library_that_the_database_names_is_not_loaded(tourney):
    tourney("run", cup(tourney))
    sql(tourney, "UPDATE tournament SET plan = json_set(plan, '$.game_path', '/absent/game.so')")
    tourney("replay", FIRST_ROUND)
    sql(tourney, "UPDATE tournament SET game = '../games/knockout'")
    assert "--game /absent/game.so" in tourney("replay", FIRST_ROUND, status=2).stderr


def test_one_seat_is_shown_with_its_own_stderr_alone(tourney):
    tourney.write("bot.sh", """
        #!/bin/sh
        echo "last words of seat $TOURNEY_SEAT" >&2
        exit 1
        """, executable=True)
    tourney("match", "light-cycles", "./bot.sh", "./bot.sh", "random", "--seats", 3, "--rounds", 3)
    [row] = tourney.query("""SELECT round_id FROM faults WHERE seat < 2 GROUP BY round_id
                             HAVING count(*) = 2""")

    def heard(*words):
        return re.findall(r"last words of seat (\d)",
                          tourney("replay", row["round_id"], *words).stdout)

    assert heard() == ["0", "1"]
    assert [heard("--seat", seat) for seat in range(3)] == [["0"], ["1"], []]


def test_a_stored_games_name_cannot_drive_the_terminal(tourney):
    tourney("run", cup(tourney, rounds=2))
    sql(tourney, "UPDATE tournament SET game = 'odd' || char(27) || '[2J'")
    for words, status in [(("report",), 0), (("replay", FIRST_ROUND), 2)]:
        done = tourney(*words, status=status)
        assert "odd\\x1b[2J" in done.stderr and "\x1b" not in done.stdout + done.stderr
