"""Counts up from 1, and so runs out of guesses."""

import sys

for guess in range(1, 1001):
    print(guess, flush=True)
    if sys.stdin.readline().strip() != "higher":
        break
