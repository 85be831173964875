import sys

from steps import step

for line in sys.stdin:
    if line.startswith("hello"):
        print("!", flush=True)
    elif line != "bye\n":
        print(step(int(line)), flush=True)
