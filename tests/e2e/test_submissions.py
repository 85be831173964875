"""Submissions as people send them: where they start, what they bring, and how they are built."""

import json
import sqlite3
from contextlib import closing

import pytest

from talkers import failures, said, versions, write_gauntlet


def java(name, word, more=""):
    return (f"public class {name} {{ {more} public static void main(String[] a) throws Exception "
            f"{{ System.out.println({word}); }} }}")


def c(word):
    return f"#include <stdio.h>\nint main(void) {{ puts({word}); }}"


def run(tourney, files, *entrants):
    for name, text in files.items():
        if isinstance(text, bytes):
            tourney.write(name, "").write_bytes(text)
        else:
            tourney.write(name, text)
    write_gauntlet(tourney, *entrants or ['source = "s/*"'])
    return tourney("run", "t.toml").stderr


def assert_right(tourney, *names):
    assert failures(tourney) == {}
    for name in names:
        assert '"right"' in said(tourney, name), name


RIGHT, WRONG = "print('right')", "print('wrong')"


def test_a_folder_starts_at_its_evident_entry_and_the_choice_is_shown(tourney):
    log = run(tourney, {
        # As in Halite's starter kits.
        "s/kit/MyBot.java": java("MyBot", '"right"'), "s/kit/Copy.java": java("Copy", '"wrong"'),
        "s/kit_c/MyBot.c": c('"right"'), "s/kit_c/RandomBot.c": c('"wrong"'),
        "s/kit_py/MyBot.py": RIGHT, "s/kit_py/RandomBot.py": WRONG,
        "s/self_test/Rider.java": java("Rider", "Board.word()"),
        "s/self_test/Board.java": java("Board", '"wrong"',
                                       'static String word() { return "right"; }'),
        "s/self_test/RiderTest.java": "import org.junit.Test;\nclass RiderTest {}",
        "s/tested/bot.py": RIGHT, "s/tested/test_bot.py": WRONG + "\nimport bot",
        "s/venv/rider.py": RIGHT, "s/venv/env/pyvenv.cfg": "", "s/venv/env/lib/pip/main.py": WRONG,
        "s/npm/rider.js": "require('./lib')", "s/npm/lib/index.js": "console.log('right')",
        "s/npm/node_modules/x/main.js": "console.log('wrong')",
        "s/declared/package.json": '{"main": "b.js"}', "s/declared/a.js": "console.log('wrong')",
        "s/declared/b.js": "console.log('right')",
        "s/plotted/rider.c": c('"right"'), "s/plotted/plot.py": WRONG,
    })
    assert_right(tourney, "kit", "kit_c", "kit_py", "self_test", "tested", "venv", "npm",
                 "declared", "plotted")
    assert "kit starts at MyBot, not at Copy" in log
    assert "kit_c starts at MyBot.c, not at RandomBot.c" in log
    assert "tested starts at bot.py, not at test_bot.py" in log
    assert "npm starts" not in log


def guarded(line):
    return f"if __name__ == '__main__': {line}"


def test_a_module_or_a_file_that_does_nothing_is_not_where_a_folder_starts(tourney):
    busy, right_js = "len('')", "console.log('right')"
    files = {
        "s/named/TestBot.py": "import board\n" + RIGHT, "s/named/board.py": busy,
        "s/trained/train.py": "import board\n" + RIGHT, "s/trained/board.py": busy,
        "s/tools/tools/main.py": RIGHT, "s/tools/consts.py": "SIZE = 1",
        "s/engine/player.py": "import engine\n" + RIGHT, "s/engine/engine/main.py": busy,
        "s/app/run.py": "from app import main\n" + RIGHT, "s/app/app/main.py": busy,
        "s/unused/agent.py": guarded(RIGHT), "s/unused/unused/bot.py": "class Bot:\n  len('')",
        "s/self/bot.py": guarded(RIGHT), "s/self/selfplay.py": "import bot\n" + WRONG,
        "s/library/main.js": right_js, "s/library/index.js": "parseInt('1')",
        "s/library/package.json": '{"main": "index.js"}',
        "s/start/src/app.js": right_js, "s/start/src/util/index.js": "parseInt('1')",
        "s/start/package.json": '{"scripts": {"start": "node src/app.js"}, "main": "index.js"}',
        "s/wrapped/Bot.java": java("Bot", '"right"'),
        "s/wrapped/main.py": "import subprocess\nbots = dict()\ndef agent():\n  print()",
    }
    run(tourney, files)
    assert_right(tourney, *{name.split("/")[1] for name in files})


def test_where_the_signs_disagree_the_candidates_are_listed(tourney):
    folders = {
        "deep": {"my_player.py": RIGHT, "scripts/main.py": RIGHT},
        "tool": {"my_player.py": RIGHT, "tools/main.py": RIGHT},
        "self_test": {"TestBot.py": "import board\n" + RIGHT, "board.py": guarded(RIGHT)},
        "duel": {"duel.py": "import bot\n" + RIGHT, "bot.py": guarded(RIGHT)},
        "twins": {"main.py": RIGHT, "main.c": c('"right"')},
    }
    run(tourney, {f"s/{folder}/{name}": text for folder, files in folders.items()
                  for name, text in files.items()}, 'source = "s/*"', 'strategy = "hugger"')
    failed = failures(tourney)
    for folder, files in folders.items():
        assert all(word in failed[folder] for word in [*files, "`entry`"]), folder
    assert "name that one main" not in failed["twins"]


@pytest.mark.parametrize("ending, program", [
    ("py", lambda name, word: f"print({word})"), ("c", lambda name, word: c(word)), ("java", java),
])
def test_with_no_evident_entry_the_files_are_listed_and_a_key_chooses(tourney, ending, program):
    files = {f"s/ann/{name}.{ending}": program(name, word)
             for name, word in [("Ant", '"wrong"'), ("Bee", '"right"')]}
    run(tourney, files, 'source = "s/*"', 'strategy = "hugger"')
    assert all(word in failures(tourney)["ann"] for word in ("Ant", "Bee", "`entry`"))
    run(tourney, {}, f'source = "s/*"\nentry = "Bee.{ending}"')
    assert "right" in said(tourney, "ann", 2)
    tourney("match", "knockout", "ann@2", "random", "--rounds", 1)
    assert "right" in said(tourney, "ann", 2)
    write_gauntlet(tourney, 'source = "s/ann"\nentry = "Cow"')
    assert "Cow" in tourney("run", "t.toml", status=2).stderr


def test_a_submission_runs_where_its_data_is(tourney):
    reads = "print(open('{}').read())".format
    run(tourney, {
        "s/book/main.py": reads("book.db"), "s/book/book.db": "right",
        "s/zipped/proj/main.py": "print(open('bo' + 'ok').read())", "s/zipped/proj/book": "right",
        "s/zipped/README.md": "",
        "s/above/code/main.py": reads("data/book"), "s/above/data/book": "right",
        "s/src/proj/src/main.py": reads("book"), "s/src/proj/book": "right",
        "s/jvm/proj/src/Main.java":
            java("Main", 'java.nio.file.Files.readString(java.nio.file.Path.of("book"))'),
        "s/jvm/proj/book": "right",
        "s/native/proj/src/main.c": '#include "word.h"\n' + c('fopen("book", "r") ? WORD : "no"'),
        "s/native/proj/include/word.h": '#define WORD "right"', "s/native/proj/book": "",
        "s/package/p/__main__.py": "from . import word", "s/package/p/word.py": RIGHT,
        "s/writer/bot/main.py": "open('bot/log.txt', 'w'); " + RIGHT,
        "s/absolute/src/pk/main.py": "from pk import word", "s/absolute/src/pk/word.py": RIGHT,
        "s/absolute/src/pk/__init__.py": "",
    })
    assert_right(tourney, "book", "zipped", "above", "src", "jvm", "native", "package", "writer",
                 "absolute")


def test_a_version_starts_as_its_recipe_says(tourney):
    where = "import os; print('inner' if os.path.exists('main.py') else 'outer')"
    run(tourney, {"s/ann/proj/main.py": where, "s/ann/proj/book": "", "s/bob/proj/main.py": where})
    assert "inner" in said(tourney, "ann") and "outer" in said(tourney, "bob")
    with closing(sqlite3.connect(tourney.folder / "tourney.db")) as db, db:
        recipes = [json.loads(row[0]) for row in db.execute("SELECT recipe FROM version")]
        assert [one["working"] for one in recipes if "working" in one] == ["proj"]
        # As it was stored before recipes named a working folder.
        db.execute("UPDATE version SET recipe = json_remove(recipe, '$.working')")
    tourney("match", "knockout", "ann@1", "random", "--rounds", 1)
    assert "outer" in said(tourney, "ann")


def test_a_python_environment_is_part_of_a_folder_unless_it_is_too_large(tourney):
    files = {"s/ann/rider.py": RIGHT, "s/ann/env/pyvenv.cfg": "", "s/ann/env/bin/main.py": WRONG}
    run(tourney, files)
    run(tourney, {"s/ann/env/pyvenv.cfg": "changed"})
    with open(tourney.folder / "s/ann/env/large", "wb") as large:
        large.truncate(65 << 20)
    run(tourney, {})
    assert all("right" in said(tourney, "ann", version) for version in (1, 2, 3))


def test_a_database_that_the_program_does_not_name_is_no_part_of_it(tourney):
    for text in ("a", "b"):
        run(tourney, {"s/ann/main.py": RIGHT, "s/ann/Thumbs.db": text})
    assert versions(tourney) == {"ann@1"}


def test_a_file_that_a_single_source_would_miss_is_named(tourney):
    files = {"bot.py": "open('weights.txt'); " + RIGHT, "weights.txt": ""}
    assert "names weights.txt" in run(tourney, files, 'source = "bot.py"')
    assert "weights.txt" not in run(tourney, files, 'source = "bot.py"\nfiles = ["weights.txt"]')
    assert "right" in said(tourney, "bot", 2)


def test_a_single_source_brings_its_neighbours(tourney):
    sources = {
        "j/Jay.java": "import util.*;\n" + java("Jay", "Near.word()", "int main; // Broken\n"),
        "n/nod.js": "const os = require('os'), lib = require('./lib');",
        "m/src/esm.js": "import './word.js'",
        "r/rus.rs": 'pub(crate) mod util; // note\nfn main() { println!("{}", util::WORD); }',
        "p/pyt.py": "import pack",
        "p/continued.py": "import os, \\\n  sibling",
        "n/joined.js": "require(__dirname + '/lib/index.js')",
        "r/nested.rs": 'mod a { pub mod b; }\nfn main() { println!("{}", a::b::WORD); }',
    }
    run(tourney, {
        **sources,
        "j/Near.java": "import util.Far; class Near { static String word() { return Far.word; } }",
        "j/util/Far.java": 'package util; public class Far { public static String word="right"; }',
        "j/Broken.java": "class Broken {", "j/main.java": "{",
        "n/lib/index.js": "console.log(require('../word').word)", "n/word.json": '{"word":"right"}',
        "m/package.json": '{"type": "module"}',
        "m/src/word.js": "console.log(typeof require === 'undefined' ? 'right' : 'wrong')",
        "r/util.rs": 'pub const WORD: &str = include_str!("word");', "r/word": "right",
        "p/pack/__init__.py": "try: import sibling\nexcept ImportError: print('wrong')",
        "p/sibling.py": RIGHT, "r/a/b.rs": 'pub const WORD: &str = "right";',
    }, *(f'source = "{name}"' for name in sources))
    assert_right(tourney, "Jay", "nod", "esm", "rus", "pyt", "continued", "joined", "nested")


def test_common_files_lie_beside_every_submission(tourney):
    run(tourney, {
        "common.h": '#define WORD "right"', "shared/lib.py": RIGHT,
        "s/one.c": '#include "common.h"\n' + c("WORD"),
        "s/above.c": '#include "../common.h"\n' + c("WORD"),
        "s/deep/proj/main.py": "import lib", "s/written.py": "from shared import lib",
    }, 'source = "s/*"\nfiles = ["common.h", "shared/lib.py"]')
    assert_right(tourney, "one", "above", "deep", "written")


def test_a_referee_and_its_checker_find_the_games_files(tourney):
    tourney.write("lib/testlib.h", "#define OK 0")
    for name in ("interactor", "checker"):
        tourney.write(f"tools/{name}.c", '#include "testlib.h"\nint main(void) { return OK; }')
    tourney.write("in/1.txt", "")
    tourney.write("game.toml", """
        [game]
        kind = "testlib"
        referee = "tools/interactor.c"
        checker = "tools/checker.c"
        inputs = "in"
        files = ["lib/testlib.h"]""")
    assert tourney.json("judge", "game.toml", "--", "true")["verdict"] == "AC"


def test_c_and_cpp_are_built_as_their_authors_meant(tourney):
    run(tourney, {
        "s/capital.C": c('sizeof(\'a\') == 1 ? "right" : "wrong"'),
        "s/dos.C": "int class;\n" + c('"right"'),
        "s/new.cpp": "#include <utility>\nenum class E { a };\n"
                     + c('std::to_underlying(E::a) ? "wrong" : "right"'),
        "s/old.cpp": "#include <expected>\nusing namespace std;\nint expected;\n"
                     + c('expected ? "wrong" : "right"'),
        "s/unity/main.c": '#include "word.c"\n' + c("word"),
        "s/unity/word.c": 'const char* word = "right";',
        "s/guarded/a.c": "const char* word(void);\n" + c("word()"),
        "s/guarded/b.c": 'const char* word(void) { return "right"; }\n'
                         "#ifdef TEST\nint main(void) {}\n#endif",
    })
    assert_right(tourney, "capital", "dos", "new", "old", "unity", "guarded")


def test_each_language_gets_its_own_flags_and_only_those_make_a_new_version(tourney):
    files = {"s/cee.cpp": c("WORD"), "s/jay.java": java("Main", 'System.getProperty("word")'),
             "s/pie.py": RIGHT}
    for word in ("older", "right"):
        run(tourney, files, f"""
            source = "s/*"
            flags = {{ cpp = ['-DWORD="{word}"'], java = "-Dword={word} -Xlint" }}""")
    assert versions(tourney) == {"cee@1", "cee@2", "jay@1", "jay@2", "pie@1"}
    assert "right" in said(tourney, "cee", 2) and "right" in said(tourney, "jay", 2)


def test_a_source_that_is_not_utf8_is_told_how_to_save_it(tourney):
    log = run(tourney, {
        "s/wide_c.c": c('"x"').encode("utf-16"), "s/wide_py.py": RIGHT.encode("utf-16"),
        "s/wide_js.js": "console.log(1)".encode("utf-16"),
        "s/gbk.java": ("\n// 向上\n" + java("Main", "1")).encode("gbk"),
        "s/latin.py": f"{RIGHT}  # é".encode("latin-1"),
        "s/declared.py": f"# coding: latin-1\n{RIGHT}  # é".encode("latin-1"),
        "s/comment.c": ("// é\n" + c('"right"')).encode("latin-1"),
        "s/module/main.py": "import word", "s/module/word.py": RIGHT.encode("utf-16"),
    })
    failed = failures(tourney)
    assert failed.keys() == {"wide_c", "wide_py", "wide_js", "gbk", "latin"}
    assert all("save it as UTF-8" in text for text in failed.values())
    assert "UTF-16" in failed["wide_c"] and "Main.java:2:" in failed["gbk"]
    assert "word.py is saved as UTF-16" in log


@pytest.mark.parametrize("script", ["build", "run"])
def test_a_validators_script_with_crlf_is_told_how_to_save_it(tourney, script):
    tourney.write("p/problem.yaml", "problem_format_version: 2025-09\ntype: interactive\n"
                                    "limits: {time_limit: 1}\n")
    for name in ("data/secret/1.in", "data/secret/1.ans", "output_validator/run"):
        tourney.write(f"p/{name}", "")
    (tourney.folder / "p/output_validator" / script).write_bytes(b"#!/bin/sh\r\ntrue\r\n")
    assert "Unix line endings" in tourney("judge", "p", "--", "true", status=2).stderr


def test_java_and_node_may_use_their_memory_for_stack_and_live_data_but_no_more(tourney):
    def churn(live):
        return f"""static String churn() {{
            byte[][] kept = new byte[{live} * 16][];
            for (int i = 0; i < 5 * kept.length; i++) kept[i % kept.length] = new byte[65000];
            return "right"; }}"""
    files = {
        "s/deep.java": java("Main", 'dive(2000000, 1, 1, 1, 1) > 0 ? "right" : ""', """
            static long dive(int n, long a, long b, long c, long d) {
              return n == 0 ? 0 : dive(n - 1, b, c, d, a) + a + b + c + d; }"""),
        "s/dive.js": "const f = n => n ? f(n - 1) + 1 : 0; f(300000); console.log('right')",
        "s/garbage.java": java("Main", "churn()", churn(140)),
        "s/hoard.java": java("Main", "churn()", churn(400)),
        "s/large.js": """const kept = [];
            for (let i = 0; i < 900; i++) kept[i % 120] = new Array(125000).fill(0.5);
            console.log('right')""",
        "s/litter.js": """const kept = [];
            for (let i = 0; i < 150000; i++) kept[i % 20000] = new Array(510).fill(0.5);
            console.log('right')""",
    }
    run(tourney, files, 'source = "s/*"\nlimits = { memory = "256MiB", move_time = "60s" }')
    assert_right(tourney, "deep", "dive", "garbage", "large", "litter")
    rows = tourney.query("SELECT DISTINCT verdict FROM results WHERE entrant = 'hoard'")
    assert rows == [{"verdict": "MLE"}]
