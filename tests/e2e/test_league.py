"""Leagues that grow: versions, sources, builds, and a whole class."""

import csv
import os
import shutil
import time
from pathlib import Path

import pytest

from harness import ROOT
from talkers import round_count, said, talker, versions, write_gauntlet

JAVA = 'public class Main { public static void main(String[] a) { System.out.println("%s"); } }'


def empty_the_cache(tourney):
    shutil.rmtree(Path(tourney.env["XDG_CACHE_HOME"]) / "tourney", ignore_errors=True)


def test_a_new_or_changed_entrant_plays_only_its_own_rounds(tourney):
    tourney.write("mine", talker("first"), executable=True)
    write_gauntlet(tourney, 'command = "./mine"')
    tourney("run", "t.toml")
    write_gauntlet(tourney, 'command = "./mine"', 'strategy = "hugger"')
    tourney("run", "t.toml")
    assert round_count(tourney) == 4
    tourney.write("mine", talker("second"))
    tourney("run", "t.toml")
    assert round_count(tourney) == 6
    assert versions(tourney) == {"mine@1", "mine@2", "hugger@1"}
    assert "first" in said(tourney, "mine", 1) and "second" in said(tourney, "mine", 2)


def test_a_moved_project_has_the_same_versions(tourney):
    tourney.write("here/bots/mine.sh", talker("x"))
    tourney.write("here/bots/other.py", "print('y')")
    write_gauntlet(tourney, 'command = "sh ../bots/mine.sh"', 'source = "../bots/other.py"',
                   name="here/configs/t.toml")
    tourney("run", "here/configs/t.toml")
    (tourney.folder / "here/configs").rename(tourney.folder / "here/setups")
    (tourney.folder / "here").rename(tourney.folder / "there")
    tourney("run", "there/setups/t.toml")
    assert versions(tourney) == {"mine@1", "other@1"}


@pytest.mark.parametrize("touched, count", [
    ("helper.py", 2), ("data/book", 2), ("weights", 2),
    ("unrelated.py", 1), ("data/__pycache__/x.pyc", 1), ("data/.git/HEAD", 1), ("data/x.db", 1),
    ("log", 1),
])
def test_a_version_is_what_the_command_names_imports_or_declares(tourney, touched, count):
    for name in ("helper.py", "data/book", "weights", "log"):
        tourney.write(name, "")
    tourney.write("mine.py", "import helper\nprint('x')")
    write_gauntlet(tourney, """
        command = "python3 mine.py --weights=weights log"
        files = ["data"]
        ignore = ["log"]""")
    tourney("run", "t.toml")
    tourney.write(touched, "# changed")
    tourney("run", "t.toml")
    assert len(versions(tourney)) == count


@pytest.mark.parametrize("keys", ['command = "python3 ../bot/mine.py"', 'source = "../bot"'])
def test_a_stored_version_plays_after_its_files_are_gone(tourney, keys):
    tourney.write("bot/mine.py", "from words import word\nprint(word)")
    for word in ("older", "the_newer"):
        tourney.write("bot/words.py", f"word = '{word}'")
        write_gauntlet(tourney, 'name = "mine"\n' + keys, name="configs/t.toml")
        tourney("run", "configs/t.toml")
    shutil.rmtree(tourney.folder / "bot")
    empty_the_cache(tourney)

    write_gauntlet(tourney, 'version = "mine@1"', 'version = "mine@2"')
    tourney("run", "t.toml", "--rounds", 4)
    assert round_count(tourney) == 8
    tourney("match", "knockout", "mine@1", "mine@2", "--against", "random", "--rounds", 2)
    assert round_count(tourney) == 12
    assert versions(tourney) == {"mine@1", "mine@2", "random@1"}
    assert "older" in said(tourney, "mine", 1) and "newer" in said(tourney, "mine", 2)


def test_an_entrant_may_face_its_own_earlier_version_in_a_config(tourney):
    tourney.write("t.toml", """
        opponent = "mine@1"
        rounds = 2
        game = { name = "knockout" }
        entrant = [{ name = "mine", strategy = "hugger" }, { version = "mine@1" }]""")
    write_gauntlet(tourney, 'name = "mine"\nstrategy = "voronoi"', name="first.toml")
    tourney("run", "first.toml")
    tourney("run", "t.toml")
    rows = tourney.query("SELECT version, rounds FROM standings WHERE tournament = 2")
    assert {row["version"]: row["rounds"] for row in rows} == {1: 2, 2: 2}


def test_a_version_too_large_to_keep_plays_now_and_says_so_later(tourney):
    tourney.write("mine", talker("x"), executable=True)
    os.truncate(tourney.write("table", ""), 65 * 2**20)
    write_gauntlet(tourney, 'command = "./mine table"')
    tourney("run", "t.toml")
    assert "64 MiB" in tourney("match", "knockout", "mine@1", "random", status=2).stderr


def test_a_build_runs_once_for_each_content_and_not_in_the_project(tourney):
    tourney.write("bot/template", talker("older"))
    tourney.write("bot/make.sh", "cp template bot && chmod +x bot")
    write_gauntlet(tourney, 'dir = "bot"\nbuild = "sh make.sh"\ncommand = "./bot"')
    assert "building" in tourney("run", "t.toml").stderr
    assert "building" not in tourney("run", "t.toml").stderr
    tourney.write("bot/template", talker("newer"))
    tourney("run", "t.toml")
    assert "newer" in said(tourney, "bot", 2)
    assert not (tourney.folder / "bot/bot").exists()


def test_runs_at_once_share_one_build(tourney):
    tourney.write("bot/make.sh", "sleep 0.3; echo 'echo x' > bot.sh")
    write_gauntlet(tourney, 'dir = "bot"\nbuild = "sh make.sh"\ncommand = "sh bot.sh"')
    runs = [tourney.start("run", "t.toml", "--db", f"{n}.db") for n in range(3)]
    errors = [run.communicate()[1] for run in runs]
    assert [run.returncode for run in runs] == [0, 0, 0], errors
    assert "".join(errors).count("building") == 1


def test_a_named_source_that_does_not_build_stops_the_run_with_the_compilers_words(tourney):
    tourney.write("bot.c", "int main(void) { return undeclared; }")
    write_gauntlet(tourney, 'source = "bot.c"')
    errors = tourney("run", "t.toml", status=2).stderr
    assert "t.toml:12:" in errors and "undeclared" in errors


def test_the_cache_drops_what_has_long_been_unused(tourney):
    write_gauntlet(tourney, 'source = "bot.py"')
    cache = Path(tourney.env["XDG_CACHE_HOME"])
    for word in ("ancient", "recent", "present"):
        tourney.write("bot.py", f"print('{word}')")
        tourney("run", "t.toml")
        if word == "ancient":
            for mark in cache.glob("**/ready"):
                os.utime(mark, (0, time.time() - 31 * 86400))
    kept = {path.read_text() for path in cache.glob("**/bot.py")}
    assert kept == {"print('recent')", "print('present')"}


def test_a_class_in_six_languages_is_built_and_played_under_its_own_names(tourney):
    files = {
        "ann.c": '#include <stdio.h>\nint main(void) { puts("ann"); }',
        "ben/a.cpp": 'void say(); int main() { say(); }',
        "ben/b.cpp": '#include <cstdio>\nvoid say() { std::puts("ben"); }',
        "cat.rs": 'fn main() { println!("cat"); }',
        "dan/Main.java": JAVA % "dan",
        "eve.java": "\ufeff// public class Old\npackage work;\n" + JAVA % "eve",
        "fay/play.py": "import words\nprint(words.word)",
        "fay/words.py": "word = 'fay'",
        "-gus ö.js": "console.log('gus')",
    }
    for name, text in files.items():
        tourney.write(f"class/{name}", text)
    write_gauntlet(tourney, 'source = "class/*"')
    tourney("run", "t.toml")
    for name in ("ann", "ben", "cat", "dan", "eve", "fay"):
        assert name in said(tourney, name)
    assert "gus" in said(tourney, "-gus ö")


def test_a_class_with_strays_clashes_and_failures_gets_a_row_for_everyone(tourney):
    seeker = (ROOT / "plugins/huckle-buckle/starters/bot.py").read_text()
    for name, text in {
        "ann.py": seeker, "bob.py": "print('x')", "bob.c": "int main( {", "cy.py": "def (",
        "dee/essay.pdf": "", "notes.txt": "", ".DS_Store": "", "__MACOSX/._ann.py": "",
    }.items():
        tourney.write(f"class/{name}", text)
    (tourney.folder / "class/copycat.py").symlink_to("ann.py")
    tourney.write("t.toml", """
        format = "judge"
        tests = 1
        rounds_per_test = 2
        game = { name = "huckle-buckle" }
        entrant = [{ source = "class/*" }]""")
    errors = tourney("run", "t.toml").stderr
    assert "notes.txt" in errors and "copycat" in errors and "SyntaxError" in errors
    sheet = csv.DictReader(tourney("standings", "--format", "csv").stdout.splitlines())
    assert {row["entrant"]: row["verdict"] for row in sheet} == {
        "ann": "AC", "bob.py": "WA", "bob.c": "CE", "cy": "CE", "dee": "CE"}


def test_earlier_versions_do_not_count_among_the_accepted(tourney):
    seeker = (ROOT / "plugins/huckle-buckle/starters/bot.py").read_text()
    tourney.write("class/bob.py", "print('x')")
    tourney.write("t.toml", """
        format = "judge"
        tests = 1
        rounds_per_test = 2
        game = { name = "huckle-buckle" }
        entrant = [{ source = "class/*" }]""")
    for text in [seeker, seeker + "# again\n"]:
        tourney.write("class/ann.py", text)
        tourney("run", "t.toml")
    standings = tourney("standings").stdout
    assert "ann@1" in standings and "1 of 2 accepted" in standings


@pytest.mark.parametrize("top, reads", [("", False), ("sandbox = false", True)])
def test_a_class_is_built_and_played_in_the_sandbox_unless_told_otherwise(tourney, top, reads):
    secret = tourney.write("secret.h", '"leaked"')
    tourney.write("class/builder.c",
                  f'#include <stdio.h>\nint main(void) {{ puts(\n#include "{secret}"\n); }}')
    tourney.write("class/player.py", f"print(open('{secret}').read())")
    write_gauntlet(tourney, 'source = "class/*"', top=top)
    tourney("run", "t.toml")
    assert ("leaked" in said(tourney, "player")) == reads
    assert ("builder@1" in versions(tourney)) == reads


def test_a_label_stands_for_its_version(tourney):
    write_gauntlet(tourney, 'source = "bot.py"')
    for word in ("older", "newer"):
        tourney.write("bot.py", f"print('{word}')")
        tourney("run", "t.toml")
    tourney("label", "version", "bot@1", "best")
    tourney("match", "knockout", "best", "random", "--rounds", 1)
    rows = tourney.query("SELECT version FROM standings WHERE tournament = 2 AND entrant = 'bot'")
    assert rows == [{"version": 1}]


def test_source_is_counted_in_characters_however_it_was_saved(tourney):
    tourney.write("plain.py", "print('é')\n")
    (tourney.folder / "saved.py").write_bytes("print('é')\r\n".encode("utf-8-sig"))
    tourney("match", "huckle-buckle", "plain.py", "saved.py", "--rounds", 1)
    rows = tourney.query("SELECT source_chars, source_bytes FROM versions ORDER BY source_bytes")
    assert [tuple(row.values()) for row in rows] == [(11, 12), (11, 16)]
