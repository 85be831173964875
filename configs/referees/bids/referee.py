"""Lowest unique bid, on tourney's line protocol, for two to eight seats.

Each turn every seat is told the prize and bids from 1 to 9. The lowest bid that nobody else made
takes the prize.
"""

import json
import os
import random

_, seat_count, seed = input().split()
generator = random.Random(int(seed))
points = [0] * int(seat_count)
playing = list(range(len(points)))

for _turn in range(json.loads(os.environ["TOURNEY_SETTINGS"]).get("turns", 10)):
    if not playing:
        break
    prize = generator.randint(1, 5)
    for seat in playing:
        print("send", seat, prize)
    print("ask", *playing, flush=True)
    bids: dict[int, str] = {}
    for seat in playing:
        word, _, text = input().split(" ", 2)
        if word == "move" and text.strip() in list("123456789"):
            bids[seat] = text.strip()
        elif word == "move":
            print("forfeit", seat, "a bid is from 1 to 9, not", text)
    playing = list(bids)
    unique = [seat for seat in playing if list(bids.values()).count(bids[seat]) == 1]
    if unique:
        points[min(unique, key=bids.__getitem__)] += prize

print("metric - prizes_taken", sum(points))
print("end", *points)
