"""In AtCoder's manner: it reads the case on stdin, and starts the player."""

import sys
from subprocess import PIPE, Popen

from guessing import guesses_taken

with Popen(sys.argv[1:], stdin=PIPE, stdout=PIPE, text=True) as player:
    assert player.stdin and player.stdout
    count = guesses_taken(int(input()), player.stdout, player.stdin)
if player.returncode != 0:
    sys.exit("the player failed")
print("Score =", count or 0, file=sys.stderr)
