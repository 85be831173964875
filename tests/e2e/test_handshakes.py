"""What a protocol may do around the moves: parameters, a handshake, metrics and a goodbye."""

import pytest
from misbehaving import first_fault, verdicts
from words_game import WORDS, bot, heard, metrics, words


def test_a_program_gets_its_parameters_a_handshake_for_each_round_and_a_goodbye(tourney):
    player = bot() + 'params = { "Skill Level" = 3 }'
    tourney("run", words(tourney, player, settings="plies = 3", rounds=2), "--jobs", 1)
    trial = ["set Skill Level 3", "ready?"]
    assert heard(tourney) == [*trial, "set Skill Level 3", *["ready?", "go", "go"] * 2, "bye"]
    assert metrics(tourney, "bot") == {"answers": 2}
    assert "All is well" in tourney("check", WORDS).stdout


def test_a_handshake_is_off_the_clock_and_outside_the_other_limits(tourney):
    limits = 'time_control = "0.1"\nmove_time = "100ms"\nround_time = "100ms"'
    tourney("run", words(tourney, bot(ready="burn(0.2)"), limits=limits, rounds=2))
    assert verdicts(tourney) == ["OK", "OK"]


@pytest.mark.parametrize("player, reason", [
    (bot() + "params = { forbidden = 1 }", "it has a forbidden parameter"),
    (bot(ready="print('no such option', flush=True)"), 'it said "no such option"'),
], ids=["parameter", "refusal"])
def test_a_program_that_the_protocol_refuses_is_reported_before_any_round(tourney, player, reason):
    error = tourney("run", words(tourney, player, rounds=2), status=2).stderr
    assert reason in error and "t.toml:" in error
    assert not (tourney.folder / "tourney.db").exists()


@pytest.mark.parametrize("player, verdict, reason", [
    (bot(ready="os.path.exists('tourney.db') and print('no', flush=True)"), "WA", 'it said "no"'),
    (bot(ready="sys.exit(3)"), "RE", "exited with status 3"),
    (bot(ready="time.sleep(99)"), "ILE", "startup_time is 400 ms"),
    (bot(ready="burn(99)"), "TLE", "startup_time is 400 ms"),
], ids=["later refusal", "exit", "sleep", "loop"])
def test_a_failed_handshake_forfeits_the_round_with_its_reason(tourney, player, verdict, reason):
    tourney("run", words(tourney, player, limits='startup_time = "400ms"', rounds=2))
    assert verdicts(tourney) == [verdict] * 2
    assert reason in first_fault(tourney)["reason"]
    tourney("verify", "--game", "t.toml")


def test_a_failed_handshake_costs_nothing_in_a_round_that_ends_before_its_turn(tourney):
    tourney("run", words(tourney, bot(), bot(ready="sys.exit(3)"), settings="plies = 1", rounds=2))
    assert verdicts(tourney) == ["OK", "OK"]
