"""Measures the referee's cost, throughput and memory: python benchmarks/referee.py

It needs two idle cores. The engines are the yardstick's random player, which does not think but
does replay the game at every move; that counts in the games a second.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click
import psutil

from shrine_ai import Rules, read_records, write_records
from shrine_ai._game.records import Player
from shrine_ai._match.limits import Limit
from shrine_ai._match.match_file import MatchFile
from shrine_ai._match.plan import Plan
from shrine_ai._match.referee import Conditions, Referee
from shrine_ai._match.run import Entrant, run_match
from shrine_ai._match.tally import Tally
from tools.c_programs import YARDSTICK, build

RANDOM = {"Player": "random"}


def cost_per_move(engine: str, games: int) -> None:
    """The referee's own processor time, from the deal to the record's line."""
    player = Player("Random", command=engine, options=RANDOM, limit="nodes 1")
    costs = []
    with Referee(Plan((player, player), Rules(), seed=1), Conditions()) as referee:
        for number in range(2):  # which starts each seat's processes
            referee.play(number)
        for number in range(games):
            start = time.process_time()
            record = referee.play(number)
            record.to_line()
            costs.append((len(record.times), time.process_time() - start))
    costs.sort()
    quarter = max(1, games // 4)
    click.echo("The referee's time for a move (target: 0.15 ms, and flat)")
    for label, part in (
        ("all games", costs),
        ("the shortest quarter", costs[:quarter]),
        ("the longest quarter", costs[-quarter:]),
    ):
        moves, seconds = map(sum, zip(*part, strict=True))
        click.echo(
            f"  {label}: {1000 * seconds / moves:.3f} ms, {moves / len(part):.0f} moves a game"
        )


def play(
    engine: str, out: Path, games: int, jobs: int, rules: Rules, after: Callable[[Tally], None]
) -> None:
    entrants = [Entrant(engine, Limit(nodes=1), RANDOM)] * 2
    run_match(
        entrants,
        games=games,
        jobs=jobs,
        rules=rules,
        seed=1,
        out=out,
        on_game=lambda tally, _: after(tally),
    )


def games_per_second(engine: str, folder: Path, games: int, jobs: int) -> float:
    """Wall time for a whole match, with starting its jobs and engines."""
    start = time.perf_counter()
    play(engine, folder / f"jobs-{jobs}.jsonl", games, jobs, Rules(), lambda _: None)
    return games / (time.perf_counter() - start)


def memory_and_resuming(engine: str, folder: Path, games: int) -> None:
    """Short games, so that ten thousand take seconds."""
    out, sizes, memory = folder / "long.jsonl", (games // 10, games), {}

    def measure(tally: Tally) -> None:
        if tally.games in sizes:
            ours = [psutil.Process(), *psutil.Process().children()]
            memory[tally.games] = sum(each.memory_info().rss for each in ours) / 2**20

    play(engine, out, games, 2, Rules(turn_limit=6), measure)
    lines = out.read_bytes().splitlines(keepends=True)
    click.echo("The memory of the referee and two jobs (target: flat), and the time to resume")
    for size in sizes:
        out.write_bytes(b"".join(lines[:size]))
        start = time.perf_counter()
        with MatchFile(out):
            seconds = time.perf_counter() - start
        click.echo(f"  {size} games: {memory[size]:.1f} MB, {seconds:.3f} s")


def appending(folder: Path) -> None:
    record = next(read_records(folder / "jobs-1.jsonl"))

    def seconds(appends: int) -> float:
        with tempfile.TemporaryDirectory() as name:
            start = time.perf_counter()
            for _ in range(appends):
                write_records(Path(name, "games.jsonl"), [record], append=True)
            return time.perf_counter() - start

    few, many = (min(seconds(appends) for _ in range(5)) for appends in (40, 400))
    click.echo(f"400 appends of a game take {many / few:.1f} times as long as 40 (target: 10)")


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(2), default=300, help="For each speed.")
@click.option("--many", type=click.IntRange(10), default=10_000, help="Games for the memory.")
def main(games: int, many: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        engine = str(build(YARDSTICK, folder))
        cost_per_move(engine, games)
        one, two = (games_per_second(engine, folder, games, jobs) for jobs in (1, 2))
        click.echo("Games a second (targets: 15 for each job, and 1.8 times as many with two)")
        click.echo(f"  one job: {one:.1f}\n  two jobs: {two:.1f}, {two / one:.2f} times as many")
        appending(folder)
        memory_and_resuming(engine, folder, many)


if __name__ == "__main__":
    main()
