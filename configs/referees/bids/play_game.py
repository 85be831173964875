"""Takes a seed and the players' commands, and prints the JSON that CG Arena reads."""

import json
import sys

from hosting import scores_of

scores = scores_of(sys.argv[2:], int(sys.argv[1]))
print(json.dumps({
    "ranks": [sum(other > score for other in scores) for score in scores],
    "errors": [int(score < 0) for score in scores],
    "attributes": [{"name": "points", "player": seat, "value": score}
                   for seat, score in enumerate(scores)],
}))
