"""Chess with real UCI engines, and its PGN as pgn-extract reads it."""

import json
import itertools
import os
import re
import shutil
import subprocess

import pytest

from harness import BUILD, ROOT
from stored import sql

INSTANT = BUILD / "bench/instant-engine"
OPENINGS = ROOT / "configs/chess-openings.pgn"
BOOK = ("\ufeffrnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - id \"open\";\r\n\r\n"
        "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq d3 0 1\r\n")
# It keeps its input, and runs its argument for each `go`.
SCRIPTED = """
    while read -r line; do
      echo "$line" >> heard
      case $line in
        uci) echo 'option name Skill Level type spin default 1 min 0 max 9'; echo uciok;;
        isready) echo readyok;;
        go*) eval "$1";;
      esac
    done
"""


def installed(name):
    path = shutil.which(name, path=os.environ["PATH"] + ":/usr/games")
    return path or pytest.skip(f"{name} is not installed")


def exported(tourney, *words):
    """The games as PGN, once pgn-extract has played through each without a complaint."""
    tourney("export", *words, "--format", "pgn", "-o", "games.pgn", "--force")
    text = (tourney.folder / "games.pgn").read_text()
    done = subprocess.run([installed("pgn-extract"), "-s", "--nobadresults", "games.pgn"],
                          cwd=tourney.folder, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    assert done.stdout.count("[Event ") == len(tags(text, "Event")) > 0
    return text


def tags(pgn, name):
    return re.findall(rf'^\[{name} "(.*)"\]$', pgn, re.M)


def faults(tourney):
    return tourney.query("SELECT entrant, verdict, reason FROM results WHERE verdict != 'OK'")


def test_engines_found_by_name_play_on_a_clock_from_a_book(tourney):
    installed("stockfish"), installed("toga2")
    (tourney.folder / "book.epd").write_bytes(BOOK.encode())
    tourney.env["PATH"] = tourney.env["PATH"].replace("/usr/games", "/usr/bin")
    done = tourney("match", "chess", "stockfish", "toga2", "--clock", "20+0.01", "--sprt", "0,5",
                   "--set", "openings=book.epd", "--set", "order=sequential", "--set", "depth=3",
                   "--set", "max_moves=6", "--rounds", 4, status=1)
    assert "in which stockfish took 0, 0.5, 1, 1.5 and 2 points: [0, 0, 2, 0, 0]" in done.stdout
    assert faults(tourney) == []
    (tourney.folder / "book.epd").unlink()
    pgn = exported(tourney)
    assert tags(pgn, "White") == ["stockfish", "toga2"] * 2
    assert [fen.split()[1] for fen in tags(pgn, "FEN")] == ["w", "w", "b", "b"]
    assert set(tags(pgn, "TimeControl")) == {"20+0.01"}
    assert len(re.findall(r"\{[+-]\d+\.\d\d/3\}", pgn)) == 4 * 12
    metrics = tourney.query("SELECT DISTINCT entrant, name FROM metrics WHERE entrant NOT NULL")
    assert len(metrics) == 6 and {row["name"] for row in metrics} == {"score", "depth", "nodes"}


def test_engines_play_whole_games_of_chess960(tourney):
    installed("glaurung"), installed("ethereal-chess")
    tourney("match", "chess", "glaurung", "ethereal-chess", "--set", "chess960=true", "--rounds", 8,
            "--set", "depth=3", "--param", "threads=1", "--param", "hash=4")
    assert faults(tourney) == []
    pgn = exported(tourney)
    assert len(set(tags(pgn, "FEN"))) == 4
    assert "O-O" in pgn
    tourney("verify")


def test_options_are_swept_and_scores_adjudicate(tourney):
    installed("toga2")
    tourney.write("t.toml", f"""
        rounds = 2
        format = "round-robin"
        [game]
        name = "chess"
        settings = {{ openings = "{OPENINGS}", resign_score = 300, resign_moves = 2, depth = 1 }}
        [[entrant]]
        command = ["toga2"]
        params = {{ Hash = 4, depth = 3, "piece activity" = {{ sweep = [50, 100] }} }}
        [[entrant]]
        strategy = "random"
    """)
    tourney("run", "t.toml")
    assert faults(tourney) == []
    pgn = exported(tourney)
    assert len(set(tags(pgn, "White"))) == 3
    assert "loses by adjudication}" in pgn and "/3}" in pgn and "/1}" not in pgn
    tourney("verify")


def test_an_engine_hears_its_options_limits_and_clock(tourney):
    tourney.write("engine.sh", SCRIPTED)
    tourney("match", "chess", "a=sh engine.sh 'echo bestmove a2a3'", "random", "--rounds", 2,
            "--clock", "40/60+1", "--param", "a:skill_level=3", "--param", "a:nodes=7", "--jobs", 1)
    heard = (tourney.folder / "heard").read_text()
    assert ("uci\nsetoption name Skill Level value 3\nucinewgame\nisready\nposition startpos\n"
            "go nodes 7 wtime 60000 btime 60000 winc 1000 binc 1000 movestogo 40\n") in heard


@pytest.mark.parametrize("answer, termination", [
    ("echo 'bestmove }{'", "rules infraction"), ("exit 3", "abandoned"),
    ("while :; do :; done", "time forfeit")])
def test_a_forfeit_and_an_odd_name_are_valid_pgn(tourney, answer, termination):
    tourney.write("engine.sh", SCRIPTED)
    tourney.write("t.toml", f"""
        rounds = 2
        format = "round-robin"
        game = {{ name = "chess" }}
        limits = {{ time_control = "0.3" }}
        [[entrant]]
        name = 'Zoë "}}] \\'
        command = ["sh", "engine.sh", {json.dumps(answer)}]
        [[entrant]]
        strategy = "random"
    """)
    tourney("run", "t.toml")
    pgn = exported(tourney)
    assert tags(pgn, "White") == [r'Zoë \"}] \\', "random"]
    assert tags(pgn, "Result") == ["0-1", "1-0"]
    assert tags(pgn, "Termination") == [termination] * 2


def test_a_wrong_option_or_book_is_explained(tourney):
    done = tourney("match", "chess", INSTANT, "random", "--param", "1:salt=2000", "--rounds", 2,
                   status=2)
    assert 'option "Salt" must be a whole number from 0 to 1000' in done.stderr
    tourney.write("engine.sh", SCRIPTED)
    done = tourney("match", "chess", "sh engine.sh", "random", "--set", "chess960=true", status=2)
    assert "it has no option UCI_Chess960" in done.stderr
    done = tourney("match", "chess", INSTANT, "random", "--param", "1:uci_chess960=true", status=2)
    assert "it follows the setting chess960" in done.stderr
    assert not (tourney.folder / "tourney.db").exists()
    tourney.write("book.pgn", "1. e4 e5 *\n\n1. d4 d5 2. Kd3 *\n")
    error = tourney("match", "chess", "random", "minimax", "--set", "openings=book.pgn", status=2)
    assert re.search(r'book\.pgn.*3.*"Kd3" is not a legal move', error.stderr)


def test_an_engine_that_ends_in_its_handshake_only_forfeits(tourney):
    tourney.write("engine.sh", "read -r line")
    tourney("match", "chess", "sh engine.sh", "random", "--rounds", 2)
    assert tags(exported(tourney), "Result") == ["0-1", "1-0"]


@pytest.mark.parametrize("words, batch", [
    ([], 1), (["--set=nodes=1000"], 50), (["--set=nodes=20000"], 2), (["--set=depth=8"], 4),
    (["--set=movetime=1000"], 1), (["--clock=10+0.1"], 1), (["--clock=0.1+0.001"], 13),
    (["--clock=10+0.1", "--batch=7"], 7)])
def test_slow_games_are_stored_in_small_batches(tourney, words, batch):
    tourney("match", "chess", "random", "minimax", "--rounds", 2, *words)
    assert tourney.query("SELECT batch FROM tournaments") == [{"batch": batch}]


def test_the_overview_names_the_clock(tourney):
    tourney("match", "chess", "random", "minimax", "--rounds", 2, "--clock", "40/10+0.1")
    tourney("report", "-o", "report.html")
    assert "clock 10 s for 40 moves + 100 ms" in (tourney.folder / "report.html").read_text()


def test_a_book_that_is_played_again_and_again_gets_a_note(tourney):
    pairs = itertools.product(["a3", "a4", "b3", "b4", "c3", "c4", "d3", "d4"], "abcdefgh")
    tourney.write("book.pgn", "".join(f"1. {white} {file}6 *\n" for white, file in pairs)
                  + "1. f3 e5 2. g4 Qh4# 0-1\n\x1a")
    for rounds, notes in ((128, 0), (384, 1)):
        done = tourney("match", "chess", f"a={INSTANT}", f"b={INSTANT}", "--param", "a:salt=1",
                       "--set", "openings=book.pgn", "--set", "order=sequential",
                       "--set", "nodes=1", "--rounds", rounds)
        assert done.stdout.count("hold only 128 distinct games") == notes


@pytest.mark.parametrize("words, caution", [
    (["--set", "openings=book.epd", "--rounds", 10], "The 5 cases had only 2 starts."),
    (["--rounds", 10], "The 5 cases had only 1 start."),
    (["--set", "openings=book.epd", "--rounds", 8], ""),
    (["--set", "openings=book.epd", "--set", "random_plies=2", "--rounds", 10], ""),
])
def test_every_verdict_says_when_few_starts_gave_its_cases(tourney, words, caution):
    tourney.write("book.epd", BOOK)
    for command in (["match", "chess", "a=random", "b=random", *words], ["standings"],
                    ["compare", "a", "b"]):
        found = re.findall(r"The \d+ cases had only .*?\.", tourney(*command).stdout)
        assert "".join(found) == caution


def test_openings_that_reach_one_position_count_as_one(tourney):
    lines = ["1. e4 e5 2. Nf3 {}", "1. d4 d5 2. Nf3 {}", "1. Nf3 d5 2. d4 {}", "1. e4 e5 2. Nc3 {}"]
    tourney.write("book.pgn", "".join(
        line.format(f"{file}6 *\n") for file in "abcgh" for line in lines))
    done = tourney("match", "chess", f"a={INSTANT}", f"b={INSTANT}", "--param", "a:salt=1",
                   "--set", "openings=book.pgn", "--set", "order=sequential",
                   "--set", "book_plies=3", "--set", "nodes=1", "--rounds", 40)
    assert "The 20 cases had only 3 starts." in done.stdout
    assert json.loads(tourney("compare", "a", "b", "--json").stdout)["distinct_games"] == 8
    assert sql(tourney, "SELECT DISTINCT value FROM metrics WHERE name = 'opening' ORDER BY 1") \
        == [(1,), (2,), (4,)]


def tuning_config(tourney, entrant, settings=""):
    return tourney.write("t.toml", f'game.name = "chess"\n'
                                   f'game.settings = {{ max_moves = 40{settings} }}\n\n'
                                   f'[[entrant]]\nname = "e"\n{entrant}\n')


@pytest.mark.parametrize("order, copies, origin", [
    ("random", 1, "drawn from the same 64 starts as the trials."),
    ("sequential", 1, "that no trial saw."),
    ("sequential", 2, "drawn from the same 64 starts as the trials."),
])
def test_tuning_calls_its_test_unseen_only_if_it_was(tourney, order, copies, origin):
    pairs = list(itertools.product("abcdefgh", repeat=2)) * copies
    tourney.write("book.pgn", "".join(f"1. {white}3 {black}6 *\n" for white, black in pairs))
    config = tuning_config(tourney,
                           'strategy = "minimax"\nparams.depth = { tune = [1, 2], start = 1 }',
                           f', openings = "book.pgn", order = "{order}"')
    assert origin in tourney("tune", config, "--rounds", 400).stdout


@pytest.mark.parametrize("values, refused", [
    ("tune = [0, 40], start = 1", "40"), ("tune = [0.0, 9.0], start = 1.0", "0.5"),
    ("choices = [1, 2, 3, 12]", "12"),
])
def test_values_to_tune_are_checked_against_the_engines_option(tourney, values, refused):
    tourney.write("engine.sh", SCRIPTED)
    config = tuning_config(
        tourney, f'command = ["sh", "engine.sh", "exit"]\nparams.skill_level = {{ {values} }}')
    errors = tourney("tune", config, status=2).stderr
    assert re.search(f't.toml:6.* in the values to tune: .*"Skill Level".*{refused}', errors)
    assert not (tourney.folder / "tourney.db").exists()


def test_a_changed_engine_on_the_path_is_a_new_version(tourney):
    (tourney.folder / "bin").mkdir()
    engine = tourney.folder / "bin/mine"
    tourney.env["PATH"] += f":{engine.parent}"
    for ending in (b"", b"\0"):
        engine.write_bytes(INSTANT.read_bytes() + ending)
        engine.chmod(0o755)
        tourney("match", "chess", "mine", "random", "--rounds", 2)
    assert sorted(tags(exported(tourney), "White")) == ["mine@1", "mine@2", "random", "random"]


def test_the_normalized_model_is_kept_with_the_tournament(tourney):
    words = ["match", "chess", "minimax", "random", "--param", "1:depth=1", "--batch", 2,
             "--set", "resign_score=900", "--set", "max_moves=20", "--sprt", "0,200"]
    result = tourney.json(*words, "--sprt-model", "normalized")
    assert (result["sprt"], result["sprt_model"]) == ("pass", "normalized")
    assert sum(json.loads(f"[{result['pair_counts']}]")) == result["seeds"]
    assert "nearer 200 normalized Elo than 0" in tourney("standings", "--verbose").stdout
    assert "needs --sprt" in tourney(*words[:4], "--sprt-model", "normalized", status=2).stderr


def test_export_writes_one_round_or_all_and_replaces_nothing(tourney):
    tourney("match", "chess", "random", "random", "--rounds", 20, "--set", f"openings={OPENINGS}")
    pgn = exported(tourney)
    assert tags(pgn, "Round") == [str(number + 1) for number in range(20)]
    assert tourney("export", "--format", "PGN").stdout == pgn
    assert "--force" in tourney("export", "--format", "pgn", "-o", "games.pgn", status=2).stderr
    assert "it can write pgn" in tourney("export", "--format", "sgf", status=2).stderr
    [last] = tourney.query("SELECT max(round_id) AS id FROM results")
    assert pgn.endswith(exported(tourney, last["id"]).split("\n\n", 1)[1])
    assert "♔" in tourney("replay", last["id"], "--svg").stdout


def test_the_game_passes_the_checks_of_any_game(tourney):
    tourney("check", "chess", "--rounds", 8)


def test_a_person_plays_by_typing_moves(tourney):
    shown = tourney("play", "chess", "--seed", 1, input="e5\ne4\n", status=None).stdout
    assert 'Try again: "e5" is not a legal move' in shown
    assert "4  . . . . P . . ." in shown and "Black plays" in shown
