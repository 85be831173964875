"""Takes cg-brutaltester's flags, and prints a score for each seat."""

import sys

from hosting import scores_of

flags = dict(zip(sys.argv[1::2], sys.argv[2::2]))
commands = [command for flag, command in flags.items() if flag.startswith("-p")]
print(*scores_of(commands, int(flags["-d"].removeprefix("seed="))), sep="\n")
