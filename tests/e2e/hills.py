"""Writes configs for the game of tests/tuning/hill.cpp, in which the best parameters are known."""

from harness import BUILD

HILL = BUILD / "tests/tuning/hill.so"
CLIMBER = 'strategy = "climber"'
X = "x = { tune = [0.0, 1.0], start = 0.2 }"
EVERY_KIND = (X + ', steps = { tune = [1, 8], start = 3 }, idle = { tune = [0.0, 1.0] }, '
              'rate = { tune = [1e-5, 1.0], log = true, start = 0.5 }, '
              'gear = { choices = ["none", "rope", "axe"] }')
RIVAL = '[[entrant]]\nname = "rival"\nstrategy = "climber"\nparams = { x = 0.4 }\n'


def hill(tourney, params=X, entrant=CLIMBER, top="", game="", others=""):
    return tourney.write("hill.toml", f'{top}\n[game]\nplugin = "{HILL}"\n{game}\n[[entrant]]\n'
                                      f'name = "mine"\n{entrant}\nparams = {{ {params} }}\n'
                                      + others)
