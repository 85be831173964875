"""Runs the built program as a user would."""

import json
import os
import subprocess
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TOURNEY_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "tourney"
SANITIZED = "TOURNEY_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()


class Tourney:
    def __init__(self, folder, cache):
        self.program = PROGRAM
        self.folder = folder
        self.env = {**os.environ, "XDG_CACHE_HOME": str(cache)}

    def __call__(self, *words, status=0, timeout=300, **options):
        """Runs a command and checks its exit status, unless that is None."""
        options = {"cwd": self.folder, "env": self.env, **options}
        done = subprocess.run([self.program, *map(str, words)], capture_output=True, text=True,
                              timeout=timeout, **options)
        assert status in (None, done.returncode), f"{done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def start(self, *words, **options):
        options = {"cwd": self.folder, "env": self.env, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, "text": True, **options}
        return subprocess.Popen([self.program, *map(str, words)], **options)

    def json(self, command, *words, **options):
        return json.loads(self(command, "--json", *words, **options).stdout)

    def query(self, sql, *words):
        return self.json("query", sql, *words)

    def write(self, name, text, executable=False):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        if executable:
            path.chmod(0o755)
        return path
