"""Chess engines under tourney and under fastchess, whose path is in the variable FASTCHESS."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rig import BUILD, TOURNEY, Row, output, query, run, seconds, side_by_side

CORES = len(os.sched_getaffinity(0))
STOCKFISH = shutil.which("stockfish", path=os.environ["PATH"] + ":/usr/games")
INSTANT = str(BUILD / "bench/instant-engine")
Game = tuple[str, str, str, str]


def write_book(count: int) -> None:
    """Positions after a few plies of the built-in search, which are near enough to level."""
    output(TOURNEY, "match", "chess", "a=minimax", "b=minimax", "--param=centre=0",
           "--param=advance=0", "--set=max_moves=4", f"--rounds={2 * count}", "--seed=1",
           "--db=book.db")
    games = output(TOURNEY, "export", "--format=pgn", "--db=book.db").split("[Event ")[1::2]
    book = "".join(f"[Event {game}" for game in games if '"adjudication"' in game)
    Path("book.pgn").write_text(re.sub(r"\s*\{[^}]*\}", "", book))


def games_in(pgn: str) -> list[Game]:
    """Each game's White, Black, result and moves, sorted."""
    games = []
    for text in pgn.split("[Event ")[1:]:
        tags = dict(re.findall(r'\[(\w+) "(.*)"\]', text))
        moves = re.sub(r"\{[^}]*\}|\d+\.+", "", text.split("\n\n")[1])
        games.append((tags["White"], tags["Black"], tags["Result"], " ".join(moves.split())))
    return sorted(games)


@dataclass
class Match:
    """Two copies of one engine, of which the first has one more option."""

    engine: str
    option: tuple[str, int]
    games: int
    jobs: int
    nodes: int = 0
    clock: str = ""

    def by_tourney(self) -> float:
        Path("chess.toml").write_text(
            f'format = "round-robin"\n[game]\nname = "chess"\nsettings = {{ nodes = {self.nodes}, '
            'openings = "book.pgn", order = "sequential" }\n'
            + (f'[limits]\ntime_control = "{self.clock}"\n' if self.clock else "")
            + f'[[entrant]]\nname = "a"\ncommand = ["{self.engine}"]\n'
            f'params = {{ "{self.option[0]}" = {self.option[1]} }}\n'
            f'[[entrant]]\nname = "b"\ncommand = ["{self.engine}"]\n')
        return run("chess.toml", self.games, jobs=self.jobs)

    def by_fastchess(self) -> float:
        return seconds(
            os.environ["FASTCHESS"], "-engine", f"cmd={self.engine}", "name=a",
            f"option.{self.option[0]}={self.option[1]}", "-engine", f"cmd={self.engine}", "name=b",
            "-each", f"tc={self.clock}" if self.clock else f"nodes={self.nodes}",
            "-openings", "file=book.pgn", "format=pgn", "-rounds", self.games // 2, "-repeat",
            "-concurrency", self.jobs, "-force-concurrency", "-recover", "-ratinginterval", 0,
            "-autosaveinterval", 0, "-pgnout", "file=fastchess.pgn", "append=false")


def race(work: str, match: Match, at_least: float, max_different: int | None) -> Iterator[Row]:
    ours, theirs = side_by_side(match.by_tourney, match.by_fastchess, repeats=3)
    yield Row(f"{work}, {match.jobs} jobs, times faster", f"{match.games / ours:.1f} games/s",
              f"fastchess, {match.games / theirs:.1f} games/s", theirs / ours, at_least=at_least)
    our_games = games_in(output(TOURNEY, "export", "--format=pgn", "--db=run.db"))
    their_games = games_in(Path("fastchess.pgn").read_text())
    yield Row("the same: games that differ in a move or the result", f"{len(our_games)} games",
              f"fastchess, {len(their_games)} games",
              sum(a != b for a, b in zip(our_games, their_games, strict=True)), "",
              at_most=max_different)


def time_losses(stockfish: str) -> Row:
    match = Match(stockfish, ("Hash", 8), games=16 * CORES, jobs=4 * CORES, clock="1+0.01")
    match.by_tourney()
    ours = query("run.db", "SELECT count(*) AS n FROM results WHERE verdict != 'OK'")["n"]
    match.by_fastchess()
    theirs = Path("fastchess.pgn").read_text().count('[Termination "time forfeit"]')
    return Row(f"Stockfish's losses on time at 1+0.01, {match.jobs} jobs on {CORES} cores",
               f"{ours} in {match.games} games", f"fastchess, {theirs}", ours, "", at_most=0)


def chess_engines() -> Iterator[Row]:
    if "FASTCHESS" not in os.environ or STOCKFISH is None:
        print("chess_engines is not measured: it needs Stockfish, and the path of a fastchess in "
              "the variable FASTCHESS", file=sys.stderr)
        return
    write_book(1000)
    # Random play sometimes leaves three bishops on one colour. We call that a draw at once, and
    # fastchess plays on, so a few of these games differ.
    yield from race("engines that answer at once, games stored",
                    Match(INSTANT, ("Salt", 1), games=2000, jobs=CORES, nodes=1), at_least=2,
                    max_different=None)
    yield from race("Stockfish at 1,000 nodes a move",
                    Match(STOCKFISH, ("Hash", 8), games=100 * CORES, jobs=CORES, nodes=1000),
                    at_least=1, max_different=0)
    yield time_losses(STOCKFISH)
