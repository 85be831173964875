"""In testlib's manner: it only records how many guesses were made."""

import sys
from pathlib import Path

from guessing import guesses_taken

count = guesses_taken(int(Path(sys.argv[1]).read_text()), sys.stdin, sys.stdout)
if count is None:
    print("wrong output format expected a guess", file=sys.stderr)
    sys.exit(2)
Path(sys.argv[2]).write_text(f"{count}\n")
