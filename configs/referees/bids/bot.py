"""Answers each prize with a random bid, up to its parameter `top`."""

import json
import os
import random
import sys

generator = random.Random(int(os.environ["TOURNEY_SEED"]))
top = json.loads(os.environ["TOURNEY_PARAMS"]).get("top", 3)
for _prize in sys.stdin:
    print(generator.randint(1, top), flush=True)
