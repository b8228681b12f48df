"""Builds the yardstick and prints our speeds as ratios to its own: python benchmarks/compare.py"""

import re
import subprocess
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from c_programs import YARDSTICK, build
from in_turn import best_seconds
from search_support import started

from shrine_ai import Engine, Game
from shrine_ai._bench.bench import sample_positions, time_random_games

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


def thread_speeds(positions: list[Game]) -> tuple[float, float]:
    """The net search's nodes a second of wall time, with two threads and with one."""
    speeds = []
    for threads in (2, 1):
        engine = Engine(threads=threads)
        engine.warm_up()
        results = [engine.search(game, movetime=50) for game in positions]
        speeds.append(sum(each.nodes for each in results) / sum(each.seconds for each in results))
    return speeds[0], speeds[1]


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
    show("Net nodes, two threads against one", [thread_speeds(positions) for _ in range(repeats)])
    if find_spec("pyspiel"):
        from openspiel_speed import iterations_per_second

        show("ISMCTS iterations, against OpenSpiel", [(ours, iterations_per_second(3 * repeats))])
    else:
        click.echo("OpenSpiel is not installed: the `openspiel` extra adds it to the comparison.")


if __name__ == "__main__":
    main()
