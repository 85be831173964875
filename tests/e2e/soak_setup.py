"""Writes the files and command lines for one tournament of the soak test."""

import json
import math
import shutil

from harness import BUILD, ROOT, SANITIZED
from misbehaving import LIBRARY
from soak_draw import LIBRARY_FORMS, SLOW_FAULTS

PLAYER = BUILD / "tests/soak/soak-player"
CONFIG = "soak.toml"
# About what the rounds of an unbroken run take in an optimised build, on a quick machine.
WORK_MS = 100 if SANITIZED else 200
DEFAULT_RETRIES, MAX_RETRIES = 3, 1000


def player_kills_allowed(drawn):
    """Within the budget of every entrant, even if all hit the same one."""
    if drawn.has_fault("self-kill"):
        return 0
    if all(entrant.form == "library" for entrant in drawn.entrants) and not drawn.clock:
        return 0
    return MAX_RETRIES if drawn.command == "run" else DEFAULT_RETRIES


def rounds_for(drawn):
    """For each pairing: whole batches, and at least two."""
    count = len(drawn.entrants)
    if drawn.format == "ladder":
        return 20 * drawn.seats  # the whole budget, for three steps
    pairings = {"round-robin": math.comb(count, drawn.seats) or 2, "swiss": count, "solo": count,
                "judge": count}.get(drawn.format, (count - drawn.opponents) * drawn.opponents)
    pairings *= 3 if drawn.tables == "mixed" else 1
    start_ms = sum(0 if entrant.form == "library" and not drawn.clock
                   else 5 if entrant.sandboxed else 1.5
                   for entrant in drawn.entrants) * drawn.seats / count
    batch_ms = drawn.seats * (drawn.batch * drawn.game.round_ms + start_ms)
    fewest = 4 if drawn.cases == "some" else 2
    return max(fewest, round(WORK_MS / pairings / batch_ms)) * drawn.batch * drawn.seats


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(one)}" for key, one in value.items()) + " }"
    return json.dumps(value)


def word_for(entrant):
    if entrant.form in LIBRARY_FORMS:
        return entrant.strategy or str(LIBRARY)
    return "bot" if entrant.form.endswith("source") else str(PLAYER)


def entrant_table(drawn, entrant, name):
    keys = {"name": name, "params": entrant.params, "sandbox": entrant.sandboxed,
            "isolate": entrant.form == "isolated"}
    word = word_for(entrant)
    if entrant.form in LIBRARY_FORMS:
        return {**keys, "strategy" if entrant.strategy else "plugin": word}
    keys.update({"source": word} if entrant.form.endswith("source") else {"command": [word]})
    if drawn.game.name == "knockout":
        keys["protocol"] = "duel"
    if entrant.fault in SLOW_FAULTS:
        limit = "batch_time" if drawn.game.has_interactor else "move_time"
        # A handshake must fit into the time to start.
        startup = "1s" if drawn.game.name == "chess" else "30ms"
        keys["limits"] = {"startup_time": startup, limit: "50ms"}
    return keys


def config_text(drawn):
    game = {**drawn.game.table, "objective": drawn.objective}
    if drawn.game.name == "code-jam":
        game["test_sets"] = rounds_for(drawn)
    seats = [2, drawn.seats] if drawn.tables == "mixed" else drawn.seats
    keys = {"game": game, "seats": seats, "limits": {"measure": drawn.measure}}
    if drawn.clock:
        keys["limits"]["time_control"] = drawn.clock
    entrants = []
    if drawn.command == "run":
        keys.update(format=drawn.format, batch=drawn.batch, rounds=rounds_for(drawn))
        if not drawn.has_fault("self-kill"):
            keys["kill_retries"] = MAX_RETRIES
        if drawn.format == "gauntlet":
            keys["opponent"] = [f"e{len(drawn.entrants) - i}" for i in range(drawn.opponents)]
        if drawn.format == "judge":
            keys["keep_going"] = drawn.stop == "none"
        if drawn.stop in ("betting", "sprt"):
            keys["stop"] = {"rule": "betting"} if drawn.stop == "betting" else {"elo1": 40}
        entrants = [entrant_table(drawn, entrant, f"e{number}")
                    for number, entrant in enumerate(drawn.entrants, 1)]
    tables = [("", keys)] + [("[[entrant]]\n", entrant) for entrant in entrants]
    return "".join(head + "".join(f"{key} = {toml(value)}\n" for key, value in table.items())
                   for head, table in tables)


def write_files(drawn, folder):
    shutil.copytree(ROOT / "configs/referees", folder)
    (folder / "bot").mkdir()
    shutil.copy(ROOT / "tests/soak/player.c", folder / "bot")
    (folder / CONFIG).write_text(config_text(drawn))
    (folder / "pawns.epd").write_text("".join(
        f"{king}/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -\n" for king in ("k7", "3k4", "7k")))
    if drawn.game.speaks != "guess":
        return
    for name in ("guess/in", "package/data/sample", "package/data/secret"):
        shutil.rmtree(folder / name)
        (folder / name).mkdir()
    for case in range(rounds_for(drawn)):
        secret = f"{(drawn.seed + 337 * case) % 1000 + 1}\n"
        (folder / f"guess/in/{case:03}.txt").write_text(secret)
        (folder / f"package/data/secret/{case:03}.in").write_text(secret)
        (folder / f"package/data/secret/{case:03}.ans").touch()


def command_line(drawn, *more):
    words = [drawn.command, CONFIG, "--seed", drawn.seed, *more]
    if drawn.cases == "some":
        words += ["--cases", f"1,3-{max(3, rounds_for(drawn) // drawn.seats)}"]
    if drawn.command == "run":
        return words
    if drawn.entrants[0].sandboxed:
        words.append("--sandbox")
    for position, entrant in enumerate(drawn.entrants, 1):
        words += [f"--param={position}:{key}={value}" for key, value in entrant.params.items()]
        if drawn.game.name == "knockout" and entrant.form not in LIBRARY_FORMS:
            words.append(f"--protocol={position}:duel")
    entrants = [word_for(entrant) for entrant in drawn.entrants]
    if drawn.command == "judge":
        words += ["--tests", rounds_for(drawn) // drawn.batch, "--rounds-per-test", drawn.batch]
        return [*words, *["--keep-going"] * (drawn.stop == "none"), "--", *entrants]
    if drawn.format == "gauntlet":
        entrants[-drawn.opponents:] = [f"--against={word}" for word in entrants[-drawn.opponents:]]
    if drawn.stop == "sprt":
        words.append("--sprt=0,40")
    return [*words, "--rounds", rounds_for(drawn), "--batch", drawn.batch, *entrants]


def unbroken_command(drawn, database):
    return command_line(drawn, "--db", database, "--jobs", 1)


def broken_commands(drawn, database, unbroken_seconds):
    """Each is repeated until it ends by itself. Together they play the whole tournament."""
    jobs = ["--jobs", drawn.jobs]
    if drawn.shards > 1:
        shards = {f"{number}/{drawn.shards}": f"{database}.{number}"
                  for number in range(1, drawn.shards + 1)}
        return [*(command_line(drawn, "--db", file, "--shard", share, *jobs)
                  for share, file in shards.items()), ["merge", *shards.values(), "--db", database]]
    budgets = [["--time", f"{unbroken_seconds * 200:.0f}ms"]] * 2 if drawn.stop == "time" else []
    earlier = [["--watch", "--publish", "site"]] if drawn.watch else budgets
    return [command_line(drawn, "--db", database, *jobs, *more) for more in [*earlier, []]]
