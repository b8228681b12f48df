"""Builds the yardstick and prints our speeds as ratios to its own: python benchmarks/compare.py"""

import re
import subprocess
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from in_turn import best_seconds
from search_support import started

from shrine_ai import Engine, Game
from shrine_ai._bench.bench import sample_positions, time_random_games
from tools.c_programs import YARDSTICK, build

GAMES = 200_000  # as many as the yardstick's `bench` plays


def random_speeds(program: Path) -> tuple[float, float]:
    decisions, seconds = time_random_games(GAMES)
    answer = subprocess.check_output(program, input="bench\n", text=True)
    return decisions / seconds, float(re.findall(r"decisions/s (\d+)", answer)[0])


def search_speeds(program: Path, positions: list[Game], nodes: int, repeats: int) -> list[float]:
    engine = Engine(evaluator="playout")
    engine.warm_up()
    with started([program]) as ask:
        sides = (
            lambda game: engine.search(game, nodes=nodes),
            lambda game: ask(f"position {game.position()}\ngo nodes {nodes}"),
        )
        return [nodes * len(positions) / each for each in best_seconds(sides, positions, repeats)]


@cache
def engine_with(threads: int) -> Engine:
    engine = Engine(threads=threads)
    engine.warm_up()
    return engine


def net_speed(game: Game, threads: int = 1) -> float:
    """Nodes a second of wall time."""
    result = engine_with(threads).search(game, movetime=50)
    return result.nodes / result.seconds


def parallel_speeds(positions: list[Game], repeats: int) -> list[float]:
    """Of one thread, of two, and of two processes, which shows what the machine can give."""
    with ProcessPoolExecutor(1) as other:

        def two_processes(game: Game) -> float:
            theirs = other.submit(net_speed, game)
            return net_speed(game) + theirs.result()

        sides = net_speed, partial(net_speed, threads=2), two_processes
        speeds = [[[side(game) for side in sides] for game in positions] for _ in range(repeats)]
    return np.max(speeds, axis=0).mean(axis=0).tolist()


def show(name: str, pairs: list[tuple[float, float]]) -> float:
    ours, theirs = map(max, zip(*pairs, strict=True))
    click.echo(f"{name:<44}{ours:>14,.0f}{theirs:>14,.0f}{ours / theirs:>9.2f}")
    return ours


@click.command()
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True)
@click.option("--nodes", type=click.IntRange(1000), default=10_000, show_default=True)
def main(repeats: int, nodes: int) -> None:
    """Times both sides in turn, and takes the best repeat of each."""
    positions = sample_positions(4)
    with TemporaryDirectory() as folder:
        program = build(YARDSTICK, Path(folder))
        click.echo(f"{'A second':<44}{'Shrine AI':>14}{'Other':>14}{'Ratio':>9}")
        show(
            "Random decisions, against the yardstick",
            [random_speeds(program) for _ in range(repeats)],
        )
        speeds = search_speeds(program, positions, nodes, repeats)
        ours = show("ISMCTS iterations, against the yardstick", [tuple(speeds)])
    one, threads, processes = parallel_speeds(positions, repeats)
    show("Net nodes, two threads against one", [(threads, one)])
    show("Net nodes, two processes against one", [(processes, one)])
    if find_spec("pyspiel"):
        from openspiel_speed import iterations_per_second

        show("ISMCTS iterations, against OpenSpiel", [(ours, iterations_per_second(3 * repeats))])
    else:
        click.echo("OpenSpiel is not installed: the `openspiel` extra adds it to the comparison.")


if __name__ == "__main__":
    main()
