"""Writes a new release's tourney.db and promises.json, from the questions.json in its folder.

Usage: python3 tests/e2e/record_release.py tests/compatibility/NUMBER
"""

import json
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

import releases
from harness import Tourney
from pages import serving


def fresh_copy(release: Path, scratch: Path) -> Tourney:
    folder, cache = (Path(tempfile.mkdtemp(dir=scratch)) for _ in range(2))
    return releases.unpack(release, Tourney(folder, cache))


def record_database(release: Path, tourney: Tourney, plays: dict[str, int]) -> None:
    for line, status in plays.items():
        releases.run_line(tourney, line, status=status)
    database = tourney.folder / "tourney.db"
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        # The file must not name this machine's folders, and small pages keep it small.
        for folder in (tourney.folder, "/usr/bin"):
            connection.execute("""UPDATE tournament SET plan = replace(plan, ?1, ''),
                                  config_path = replace(config_path, ?1, '')""", [f"{folder}/"])
        connection.executescript("""PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM;
                                    PRAGMA journal_mode = WAL;""")
    if bytes(tourney.folder.parent) in database.read_bytes():
        sys.exit(f"the database still names {tourney.folder.parent}")
    shutil.copy(database, release)


def with_round_ids(questions: str, tourney: Tourney) -> str:
    """Replaces {NAME} with that tournament's first round with a fault, or else its first round."""
    for row in tourney.query("""
            SELECT name, coalesce(min(round_id) FILTER (WHERE verdict <> 'OK'), min(round_id)) AS id
            FROM results JOIN tournaments USING (tournament) GROUP BY name"""):
        questions = questions.replace("{" + row["name"] + "}", str(row["id"]))
    return questions


def record_promises(release: Path, scratch: Path, questions_text: str) -> dict[str, Any]:
    tourney = fresh_copy(release, scratch)
    questions = json.loads(with_round_ids(questions_text, tourney))
    commands = ["", *re.findall(r"(?m)^  ([a-z]+)  ", tourney("--help").stdout)]
    database = tourney.folder / "tourney.db"
    _, *views = releases.view_rows(database, "sqlite_master WHERE type = 'view'", "name")
    with serving(tourney, "--game", "relay.so") as server:
        routes = {route: releases.route_answer(server, route) for route in questions["routes"]}
    promises = {
        "flags": {command: releases.flags_of(tourney, command) for command in commands},
        "values": {line: releases.json_values(fresh_copy(release, scratch), line, paths)
                   for line, paths in questions["values"].items()},
        "statuses": questions["statuses"],
        "routes": routes,
        "views": {view: releases.view_rows(database, view) for view, in sorted(views)},
    }
    for kind, ask in (("fields", releases.json_fields), ("columns", releases.csv_columns),
                      ("files", releases.written_files)):
        promises[kind] = {line: ask(fresh_copy(release, scratch), line) for line in questions[kind]}
    return promises


def one_promise_a_line(promises: dict[str, Any]) -> str:
    def section(kind: str) -> str:
        lines = (f"  {json.dumps(key)}: {json.dumps(value)}"
                 for key, value in promises[kind].items())
        return f'"{kind}": {{\n' + ",\n".join(lines) + "\n}"
    return "{\n" + ",\n".join(map(section, promises)) + "\n}\n"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    release = Path(sys.argv[1]).resolve()
    if (release / "tourney.db").exists():
        sys.exit(f"{release} has a tourney.db already, and a release is recorded only once")
    questions = (release / "questions.json").read_text()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        record_database(release, fresh_copy(release, scratch), json.loads(questions)["plays"])
        promises = record_promises(release, scratch, questions)
    (release / "promises.json").write_text(one_promise_a_line(promises))


if __name__ == "__main__":
    main()
