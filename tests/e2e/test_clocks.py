"""Clocks: what players are told, who loses on time, and who does not."""

import pytest
from misbehaving import busy_core, first_fault, one_core, verdicts
from refereed import ECHO, write_game
from stored import FIRST_ROUND
from words_game import NAPPER, bot, heard, metrics, words


def clocks_told(tourney):
    return [list(map(int, line.split()[1:])) for line in heard(tourney) if line.startswith("go")]


def test_a_program_is_told_each_seats_bank_increment_and_moves_to_go(tourney):
    rival = NAPPER + '\nlimits = { time_control = "1:40" }'
    tourney("run", words(tourney, bot("burn(0.05)"), rival, rounds=2), "--clock", "2/60+1",
            "--jobs", 1)
    told = clocks_told(tourney)
    assert [row[1:3] + row[4:] for row in told] == [[1000, n, 0, 0] for n in (2, 1, 2)] * 2
    for start in (0, 3):
        assert (told[start][0], told[start][3]) == (60_000, 100_000)
        assert 60_900 < told[start + 1][0] < 60_960
        assert 121_800 < told[start + 2][0] < 121_910


def test_sleep_is_charged_like_thought(tourney):
    tourney("run", words(tourney, bot("time.sleep(0.1)"), limits='time_control = "60"'))
    first, second, third = [row[0] for row in clocks_told(tourney)]
    assert 50 < first - second < 140 and 50 < second - third < 140


@pytest.mark.parametrize("player", [bot("burn(0.1)"), bot("time.sleep(0.1)"),
                                    bot("while True: pass"), bot("time.sleep(999)"),
                                    NAPPER + "\nparams = { ms = 100 }"],
                         ids=["thinks", "sleeps", "loops", "hangs", "library"])
def test_a_player_that_uses_up_its_bank_loses_on_time(tourney, player):
    tourney("run", words(tourney, player, settings="plies = 20"), "--clock", "0.25+0.01")
    assert verdicts(tourney) == ["TLE"]
    assert "it lost on time" in first_fault(tourney)["reason"]
    tourney("verify", "--game", "t.toml")


def test_the_margin_lets_a_player_pass_its_clock(tourney):
    config = words(tourney, bot("burn(0.05)"), bot(), limits='time_control = "0.04+0.02"')
    tourney("run", config, "--clock-margin", "1s")
    assert verdicts(tourney) == ["OK"] and clocks_told(tourney)[2][0] == 20
    tourney("run", config)
    assert verdicts(tourney) == ["TLE"]


def test_libraries_are_told_the_clocks_also_if_only_their_rival_has_one(tourney):
    tourney("run", words(tourney, NAPPER + '\nlimits = { time_control = "50+1" }'))
    assert metrics(tourney, "bot") == {"left0": pytest.approx(52_000, abs=100)}
    assert metrics(tourney, "jury") == {"left0": pytest.approx(53_000, abs=100)}


@pytest.mark.parametrize("move", ["burn(0.006)", "think_by_the_wall(0.006)", "time.sleep(0.012)"])
def test_a_busy_machine_makes_nobody_lose_on_time(tourney, move):
    config = words(tourney, bot(move), bot(move), settings="plies = 20", rounds=4)
    with busy_core(2):
        tourney("run", config, "--clock", "0.05+0.015", "--jobs", 4, preexec_fn=one_core)
    assert verdicts(tourney) == ["OK"] * 4


def test_a_referee_on_the_line_protocol_can_ask_for_a_clock(tourney):
    referee = ("def ask(line): print(line, flush=True); return input()\ninput()\n"
               "for _ in range(3): ask('clock 0'); print('send 0 x'); ask('ask 0')\n"
               "print('end 0')")
    write_game(tourney, "lines", referee, ["input(); print(1, flush=True)\ntime.sleep(99)"])
    tourney("run", "t.toml", "--clock", "9/0.2+0.1")
    log = tourney.json("replay", FIRST_ROUND)["log"].splitlines()
    assert [line for line in log if line.startswith(("clock 0 ", "fault"))][:3] == [
        "clock 0 200.000 100.000 9", "clock 0 300.000 100.000 8", "fault 0 TLE"]
    write_game(tourney, "lines", referee, [ECHO])
    tourney("run", "t.toml", "--db", "free.db")
    assert "clock 0 none" in tourney("replay", FIRST_ROUND, "--db", "free.db").stdout


def test_a_referee_that_cannot_have_a_clock_refuses_it(tourney):
    write_game(tourney, "testlib", "pass", [ECHO], "checker = false")
    assert 'kind "testlib" cannot have a clock' in tourney("run", "t.toml", "--clock", 5,
                                                           status=2).stderr


def test_a_bad_time_control_is_refused_where_it_was_written(tourney):
    config = words(tourney, NAPPER, limits='time_control = "fast"')
    assert 't.toml:8: time_control: "fast" is not a' in tourney("run", config, status=2).stderr
    config = words(tourney, NAPPER)
    assert "--clock: " in tourney("run", config, "--clock", "1+", status=2).stderr
