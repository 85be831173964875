"""In testlib's manner: it judges what the interactor recorded."""

import sys
from pathlib import Path

count = int(Path(sys.argv[2]).read_text())
print("ok" if count <= 10 else "wrong answer", count, "guesses", file=sys.stderr)
sys.exit(0 if count <= 10 else 1)
