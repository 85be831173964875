"""`export` and `diff`, and the files that are stored with a round."""

from refereed import ECHO, hosting, play, write_game
from stored import FIRST_ROUND, cup, sql

LONG_LOG = "open(options['-l'], 'w').write(''.join(f'{n}\\n' for n in range(400_000)))\n"


def exported(tourney, what, *flags):
    done = tourney("export", what, "-o", "out", "--force", *flags)
    folder = tourney.folder / "out"
    return done, {str(path.relative_to(folder)): path.read_bytes()
                  for path in folder.rglob("*") if path.is_file()}


def test_a_long_log_is_exported_whole_although_its_replay_is_cut(tourney):
    play(tourney, "codingame", hosting(ending=LONG_LOG + "print(*scores)"),
         ["os.write(2, b'\\xff\\0 raw')\n" + ECHO, ECHO])
    _, files = exported(tourney, FIRST_ROUND)
    assert files["referee.log"].split() == [b"%d" % n for n in range(400_000)]
    assert files["log.txt"].endswith(files["referee.log"])
    assert files["seat0.stderr"] == b"\xff\0 raw" and files["seat1.stderr"] == b""
    assert files["seat1.stdin"] == files["seat1.stdout"] and files["seat1.stdin"].count(b"\n") == 3
    [(replay,)] = sql(tourney, "SELECT replay FROM replays")
    assert b"bytes left out" in replay and len(replay) < 1_049_000


def test_a_file_over_max_log_loses_its_middle_and_says_so(tourney):
    play(tourney, "codingame", hosting(ending=LONG_LOG + "print(*scores)"), [ECHO, ECHO],
         top='max_log = "1KiB"')
    done, files = exported(tourney, FIRST_ROUND)
    assert len(files["referee.log"]) == 1024 and "max_log" in done.stderr


def test_a_testers_input_output_and_own_files_survive_a_merge_and_go_with_the_tournament(tourney):
    tourney.write("in/7.txt", "3 4\n")
    write_game(tourney, "atcoder", "subprocess.run(sys.argv[1])\n"
               "open(sys.argv[2] + 'a.hlt', 'w').write('frames')\nsys.stderr.write('Score = 1')",
               [ECHO], 'inputs = "in"\nreferee = "python3 ref.py {p1} {log_dir}"')
    tourney("run", "t.toml", "--shard", "1/1")
    tourney("merge", "shard-1-of-1.db")
    _, files = exported(tourney, FIRST_ROUND)
    assert files["input.txt"] == files["referee.stdout"] == b"3 4\n"
    assert files["logs/a.hlt"] == b"frames"
    tourney("rerun", FIRST_ROUND, "--input", "again.txt")
    assert (tourney.folder / "again.txt").read_text() == "3 4\n"
    tourney("remove", "tournament", "1")
    assert sql(tourney, "SELECT count(*) FROM file_content") == [(0,)]


def test_export_replaces_nothing_and_trusts_no_stored_name(tourney):
    play(tourney, "codingame", hosting(), [ECHO, ECHO])
    tourney.write("out/log.txt", "mine")
    assert "--force" in tourney("export", FIRST_ROUND, "-o", "out", status=2).stderr
    assert [path.name for path in (tourney.folder / "out").iterdir()] == ["log.txt"]
    sql(tourney, "UPDATE round_file SET name = '../x' WHERE name = 'seat0.stdin'")
    assert "damaged" in tourney("export", FIRST_ROUND, "-o", "other", status=2).stderr
    assert not (tourney.folder / "x").exists()


def test_a_plugins_round_is_exported_from_its_moves(tourney):
    tourney("run", cup(tourney, rounds=2))
    _, files = exported(tourney, FIRST_ROUND)
    [(plies,)] = sql(tourney, f"SELECT plies FROM replays WHERE round_id = {FIRST_ROUND}")
    assert files["moves.txt"].count(b"\n") == plies and files["seat0.stdout"]


def test_a_versions_files_come_back_and_diff_shows_what_changed(tourney):
    for bot in ["# one\n" + ECHO, "# two \x1b[2J\n" + ECHO]:
        play(tourney, "codingame", hosting(), [bot, ECHO])
    assert b"# one\n" in exported(tourney, "b0@1")[1]["b0.py"]
    changes = tourney("diff", "b0@1", "b0@2").stdout
    assert changes.startswith("--- a/b0.py\n+++ b/b0.py\n")
    assert "\n-# one\n+# two \\x1b[2j\n" in changes.lower()
    assert 'params: {"number":0} became {"number":1}' in tourney("diff", "b0", "b1").stdout
    assert "are the same" in tourney("diff", "b0@2", "b0").stdout
    assert "b0@1" in tourney("diff", "b0@1", "b0@9", status=2).stderr


def test_no_output_replaces_the_database(tourney):
    tourney("run", cup(tourney, rounds=2))
    (tourney.folder / "link").symlink_to("tourney.db-journal")
    (tourney.folder / "hard").hardlink_to(tourney.folder / "tourney.db")
    for words in [("export", "--format", "pgn", "--force", "-o"),
                  ("replay", FIRST_ROUND, "--svg", "-o"), ("rerun", FIRST_ROUND, "--input")]:
        for path in ["./tourney.db", "link", "hard", "tourney.db-wal", "tourney.db-shm",
                     "tourney.db-journal", "tourney.db-lock", "tourney.db.secret"]:
            assert "is the database" in tourney(*words, path, status=2).stderr
    assert "would be lost" in tourney(
        "publish", "-o", "site", "--links", "tourney.db-journal", status=2).stderr
    assert sql(tourney, "SELECT count(DISTINCT round_id) FROM results") == [(6,)]


def test_an_exported_file_does_not_replace_the_database(tourney):
    tourney("run", cup(tourney, rounds=2))
    name = min(exported(tourney, FIRST_ROUND)[1])
    (tourney.folder / "out" / name).unlink()
    (tourney.folder / "out" / name).symlink_to("../tourney.db")
    refused = tourney("export", FIRST_ROUND, "-o", "out", "--force", status=2)
    assert "is the database" in refused.stderr
    assert sql(tourney, "SELECT count(DISTINCT round_id) FROM results") == [(6,)]
