"""A bot for my-game. It leaves heaps whose sizes xor to zero, when it can."""

import sys


def choose(heaps: list[int]) -> tuple[int, int]:
    excess = heaps[0] ^ heaps[1] ^ heaps[2] ^ heaps[3]
    for heap, size in enumerate(heaps):
        if size ^ excess < size:
            return heap, size - (size ^ excess)
    return heaps.index(max(heaps)), 1


for line in sys.stdin:
    print(*choose([int(word) for word in line.split()]), flush=True)
