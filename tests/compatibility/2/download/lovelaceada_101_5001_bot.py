import sys

for line in sys.stdin:
    if line != "bye\n":
        print("!" if line.startswith("hello") else (15 - int(line)) % 4 or 1, flush=True)
