"""Asks the program what a release promises about it, both to record that and to check it."""

import csv
import json
import re
import shlex
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from subprocess import CompletedProcess
from typing import Any

from harness import BUILD, ROOT, Tourney
from pages import Server

RELEASES = ROOT / "tests/compatibility"


def unpack(release: Path, tourney: Tourney) -> Tourney:
    """Copies a release's folder and its built plugin to where the program runs."""
    shutil.copytree(release, tourney.folder, dirs_exist_ok=True)
    plugin = BUILD / f"tests/compatibility/relay-{release.name}.so"
    shutil.copy(plugin, tourney.folder / "relay.so")
    return tourney


def run_line(tourney: Tourney, line: str, *flags: str,
             status: int | None = None) -> CompletedProcess[str]:
    """Runs a command line, which may begin with NAME=VALUE. The flags follow the command."""
    words, env = shlex.split(line), dict(tourney.env)
    if "=" in words[0]:
        name, value = words.pop(0).split("=")
        env[name] = value
    return tourney(words[0], *flags, *words[1:], status=status, env=env)


def members(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Every key of a JSON value with its content, under a path such as `seats.rank`."""
    if isinstance(value, list):
        for item in value:
            yield from members(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield path + key, item
            yield from members(item, f"{path}{key}.")


def paths_in(text: str) -> list[str]:
    return sorted({path for path, _ in members(json.loads(text))})


def json_fields(tourney: Tourney, line: str) -> list[str]:
    return paths_in(run_line(tourney, line, "--json").stdout)


def json_values(tourney: Tourney, line: str, paths: list[str]) -> dict[str, list[Any]]:
    found = list(members(json.loads(run_line(tourney, line, "--json").stdout)))
    return {path: [value for at, value in found if at == path] for path in paths}


def csv_columns(tourney: Tourney, line: str) -> list[str]:
    return next(csv.reader(run_line(tourney, line, "--format", "csv").stdout.splitlines()))


def written_files(tourney: Tourney, line: str) -> dict[str, str]:
    """The text of the file `out` that a command writes, or of each file in that folder."""
    run_line(tourney, line, status=0)
    out = tourney.folder / "out"
    return {str(path.relative_to(tourney.folder)): path.read_text()
            for path in [out, *sorted(out.rglob("*"))] if path.is_file()}


def route_answer(server: Server, route: str) -> dict[str, Any]:
    status, body = server.request(route)
    return {"status": status, "fields": paths_in(body) if route.startswith("/api/") else []}


def flags_of(tourney: Tourney, command: str) -> list[str]:
    """A command's long and short flags. The command "" is the program itself."""
    text = tourney(*command.split(), "--help").stdout
    return sorted(flag for names in re.findall(r"(?m)^  (-[\w,-]+)", text)
                  for flag in names.split(","))


def view_rows(database: Path, view: str, columns: str = "*") -> list[list[Any]]:
    """A view's column names and then its rows, as plain SQLite shows them."""
    with closing(sqlite3.connect(database)) as connection:
        found = connection.execute(f"SELECT {columns} FROM {view}")
        return [[column[0] for column in found.description],
                *([cell.hex() if isinstance(cell, bytes) else cell for cell in row]
                  for row in found)]
