"""In Code Jam's manner: its argument is the test set, and it has its own data."""

import sys

from guessing import guesses_taken

count = guesses_taken([3, 871][int(sys.argv[1])], sys.stdin, sys.stdout)
if count is None or count > 10:
    sys.exit("The number was not found in ten guesses.")
