"""An ICPC validator: the player has ten guesses at a number from 1 to 1000."""

import sys
from pathlib import Path

secret = int(Path(sys.argv[1]).read_text())
for _ in range(10):
    line = sys.stdin.readline().strip()
    if not line.isdecimal():
        break
    print("correct" if int(line) == secret else "higher" if int(line) < secret else "lower")
    sys.stdout.flush()
    if int(line) == secret:
        sys.exit(42)
Path(sys.argv[3] + "judgemessage.txt").write_text(f"it never guessed {secret}\n")
sys.exit(43)
