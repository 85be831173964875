"""A program's fault costs it that round, under the right verdict, and nothing else."""

import os
import shutil
import signal

import pytest

from harness import ROOT, SANITIZED
from misbehaving import (FAULTY, bids, children_left_by_the_bot, command, faulty, first_fault,
                         is_alive, knockout, one_core, rows, verdicts, wait_until)

MOVE = 'move_time = "100ms"'
MEMORY = 'memory = "512MiB"'
STARTERS = ROOT / "plugins/knockout/starters"


@pytest.mark.parametrize("words, limits, verdict, reason", [
    (["burn", 150], MOVE, "TLE", "on one move; the limit is 100 ms"),
    (["burn-in-thread", 150], MOVE, "TLE", "on one move"),
    (["burn-in-child", 150], MOVE, "TLE", "on one move"),
    (["burn", 250], 'round_time = "200ms"', "TLE", "in one round"),
    (["burn", 250], 'batch_time = "200ms"', "TLE", "in all"),
    (["sleep"], MOVE, "ILE", "flush"),
    (["crash"], MOVE, "RE", "SIGSEGV"),
    (["crash"], "", "RE", "SIGSEGV"),
    (["crash-with-child"], "", "RE", "SIGSEGV"),
    (["kill"], "", "RE", "SIGKILL"),
    (["exit", 7], "", "RE", "status 7"),
    (["exit", 137], "", "RE", "status 137"),
    (["dive", 300], 'memory = "256MiB"', "MLE", "the limit is 256 MiB"),
    (["exit", 0], "", "WA", "status 0 in the middle of a round"),
    (["close-stdout"], "", "RE", "closed its stdout"),
    (["close-stdin"], "", "WA", "status 0 in the middle of a round"),
    (["flood"], "", "OLE", "over 1 MiB"),
    (["flood-blanks"], "", "OLE", "over 1 MiB"),
    (["flood-moves"], "", "WA", ""),
    (["touch", 600], MEMORY, "MLE", "the limit is 512 MiB"),
], ids=lambda value: "-".join(map(str, value)) if isinstance(value, list) else "")
def test_a_mishap_costs_its_round_alone(tourney, words, limits, verdict, reason):
    tourney("run", knockout(tourney, faulty(*words), limits=limits))
    assert verdicts(tourney) == [verdict, "OK", "OK"]
    assert reason in first_fault(tourney)["reason"]
    assert not any(map(is_alive, children_left_by_the_bot(tourney)))
    # So no stale line has reached a later round.
    tourney("run", knockout(tourney, faulty("tidy")), "--db", "tidy.db")
    assert rows(tourney)[2:] == rows(tourney, "tidy.db")[2:]


@pytest.mark.parametrize("words, limits", [
    (["slow-start", 500], MOVE), (["sleepy-start", 500], MOVE), (["bytewise"], ""), (["crlf"], ""),
    (["spaced"], ""), (["chatter"], ""), (["reserve"], MEMORY), (["child", 0], ""),
    (["child", 1], ""),
], ids=lambda value: "-".join(map(str, value)) if isinstance(value, list) else "")
def test_a_harmless_habit_gives_a_tidy_players_rounds(tourney, words, limits):
    tourney("run", knockout(tourney, faulty(*words), limits=limits))
    tourney("run", knockout(tourney, faulty("tidy")), "--db", "tidy.db")
    assert verdicts(tourney) == ["OK"] * 3
    assert rows(tourney) == rows(tourney, "tidy.db")
    left = children_left_by_the_bot(tourney)
    assert len(left) == (words[0] == "child") and not any(map(is_alive, left))


def test_waiting_for_a_core_is_not_charged_to_a_move(tourney):
    config = knockout(tourney, faulty("think", 20), 8, MOVE, "batch = 1", n=2)
    tourney("run", config, "--jobs", 8, preexec_fn=one_core)
    assert verdicts(tourney) == ["OK"] * 8
    assert 20 <= tourney.query("SELECT max(longest_move_ms) AS ms FROM results")[0]["ms"] < 100


def test_waiting_for_a_core_is_not_idleness_over_a_process_life(tourney):
    config = knockout(tourney, faulty("think", 1), 96, 'batch_time = "250ms"', "batch = 8")
    tourney("run", config, "--jobs", 12, preexec_fn=one_core)
    assert verdicts(tourney) == ["OK"] * 96


def test_the_move_that_timed_out_is_the_longest_move(tourney):
    tourney("run", knockout(tourney, faulty("burn", 500), 1, MOVE))
    assert verdicts(tourney) == ["TLE"]
    assert tourney.query("SELECT max(longest_move_ms) AS ms FROM results")[0]["ms"] > 100


@pytest.mark.skipif(SANITIZED, reason="a sanitized worker is too large to bound its child's size")
def test_a_program_that_ends_at_once_still_has_a_size(tourney):
    tourney("run", bids(tourney, command("printf", r"1\n2\n3\n"), 30,
                        top="swap_seats = false\nbatch = 1"))
    sizes = tourney.query("SELECT memory_kib FROM results WHERE entrant = 'bot'")
    assert all(0 < row["memory_kib"] < 20_000 for row in sizes)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can join groups")
def test_memory_is_measured_for_a_user_in_a_thousand_groups(tourney):
    bot = command("python3", "-c", "import time; held = b'x' * (80 << 20); time.sleep(100)")
    config = bids(tourney, bot, 1, 'memory = "64MiB"')
    tourney("run", config, extra_groups=range(10**9, 10**9 + 1000), timeout=60)
    assert verdicts(tourney) == ["MLE"]
    assert "sat idle" not in first_fault(tourney)["reason"]


def test_start_up_has_a_limit_of_its_own(tourney):
    limits = MOVE + '\nstartup_time = "100ms"'
    tourney("run", knockout(tourney, faulty("slow-start", 500), 1, limits))
    assert verdicts(tourney) == ["TLE"]
    assert "after 100 ms to start" in first_fault(tourney)["reason"]


def test_a_program_that_never_flushes_is_told_so_without_waiting_for_its_limit(tourney):
    tourney("run", knockout(tourney, faulty("unflushed"), 1, 'move_time = "1h"'), timeout=60)
    assert verdicts(tourney) == ["ILE"]
    assert "flush" in first_fault(tourney)["reason"]


def test_a_crash_keeps_its_signal_and_a_bounded_end_of_stderr(tourney):
    tourney("run", knockout(tourney, faulty("chatter-crash", 50_000)))
    fault = first_fault(tourney)
    assert fault["signal"] == signal.SIGSEGV
    assert fault["stderr"].endswith("noise\nlast words\n") and len(fault["stderr"]) < 4200


def test_an_illegal_move_before_a_crash_is_always_a_wrong_answer(tourney):
    tourney("run", knockout(tourney, faulty("illegal-then-crash", 0, 1), 1000))
    assert verdicts(tourney) == ["WA"] * 1000


def test_moves_count_that_come_in_one_write_just_before_the_exit(tourney):
    tourney("run", bids(tourney, command("printf", r"1\n2\n3\n"), 100,
                        top="swap_seats = false\nbatch = 1"))
    assert verdicts(tourney) == ["OK"] * 100
    assert {row["replay"][1::2] for row in rows(tourney)} == {"123"}


@pytest.mark.parametrize("printed, quoted", [
    ("north", '"north"'), ("1" * 30, f'"{"1" * 30}"'), (r"a\000b", r'"a\x00b"'),
    (r"\377\303", r'"\xff\xc3"'),
])
def test_nonsense_is_quoted_and_json_stays_valid(tourney, printed, quoted):
    judged = tourney.json("judge", "knockout", "--", "printf", printed + r"\n", status=1)
    assert judged["verdict"] == "WA" and quoted in judged["reason"]
    assert quoted in first_fault(tourney)["reason"]


@pytest.mark.parametrize("tool, file", [("java", "Main.java"), ("node", "bot.js"),
                                        ("python3", "bot.py")])
def test_a_virtual_machine_fits_the_contests_memory_and_a_short_move(tourney, tool, file):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    bot = f'source = "{STARTERS / file}"\nprotocol = "duel"'
    tourney("run", knockout(tourney, bot, limits=f'move_time = "250ms"\n{MEMORY}'))
    assert verdicts(tourney) == ["OK"] * 3


@pytest.mark.parametrize("tool, file, text", [
    ("java", "Big.java", "class Big { public static void main(String[] words) {"
                         " System.out.println(new long[80_000_000].length); } }"),
    ("node", "big.js", "for (const held = []; ; ) held.push(new Array(100000).fill(0.5));"),
])
def test_running_out_of_heap_is_too_much_memory(tourney, tool, file, text):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    tourney.write(file, text)
    tourney("run", bids(tourney, f'source = "{file}"', 1, 'memory = "256MiB"'))
    assert verdicts(tourney) == ["MLE"]


def test_a_program_holds_three_descriptors(tourney):
    tourney("run", knockout(tourney, faulty("descriptors"), 1))
    assert [row["name"] for row in tourney.query("SELECT name FROM metrics ORDER BY 1")] == [
        "0", "1", "2"]


@pytest.mark.parametrize("own_session", [0, 1])
def test_no_child_outlives_a_runner_that_is_killed(tourney, own_session):
    config = knockout(tourney, faulty("hang-with-child", own_session), limits='move_time = "1h"')
    with tourney.start("run", config) as run:
        try:
            child, = wait_until(lambda: children_left_by_the_bot(tourney))
            assert is_alive(child)
        finally:
            run.kill()
    wait_until(lambda: not is_alive(child), 20)


def test_a_bot_in_the_wrong_protocol_is_told_once_how_to_choose(tourney):
    log = tourney("run", knockout(tourney, command(FAULTY, "tidy"))).stderr
    assert verdicts(tourney) == ["ILE"] * 3
    assert log.count("first fault") == 1
    assert f"bot: first fault, ILE in round {first_fault(tourney)['round_id']}: it waits" in log
    assert 'the protocol "contest"' in log and 'protocol = "duel"' in log


def test_a_game_with_one_protocol_suggests_no_other(tourney):
    log = tourney("run", bids(tourney, command("echo", "x"))).stderr
    assert "first fault, WA" in log and "protocol" not in log


def test_escape_codes_never_reach_the_terminal(tourney):
    noise = r"\033[2J\033]0;title\007\302\233"
    bot = tourney.write("bot.sh", f"""
        #!/bin/sh
        printf '{noise}\\n#metric {noise} 1\\n' >&2
        printf '{noise}\\n'
        """, executable=True)
    config = knockout(tourney, command(bot), 1)
    tourney("run", config)
    round_id = first_fault(tourney)["round_id"]
    for words in [("run", config, "--seed", 2), ("check", config), ("replay", round_id),
                  ("rerun", round_id), ("query", "SELECT * FROM faults"),
                  ("query", "SELECT * FROM faults", "--format", "csv"),
                  ("judge", "knockout", "--", bot)]:
        done = tourney(*words, status=None)
        shown = done.stdout + done.stderr
        assert r"\x1b" in shown and not set(shown) & set("\x1b\x07\x9b"), words
