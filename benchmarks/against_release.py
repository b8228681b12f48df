"""Our speed as ratios to another install's: the net search, and the first start.

    python benchmarks/against_release.py ../old/.venv/bin/shrine-ai

Both are run through the protocol, in turn, and the best repeat of each search counts.
"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import click
from in_turn import best_seconds

from shrine_ai import Engine, Game

GAMES, POSITIONS_PER_GAME = 6, 8


def positions():
    """Real choices, evenly spread over games of the net against itself."""
    engine = Engine()
    for game in map(Game.from_seed, range(GAMES)):
        choices = []
        while game.mover:
            result = engine.search(game, nodes=1)
            choices += [game.position(game.mover)] * (len(result.lines) > 1)
            game.play(result.move)
        for stage in range(1, 2 * POSITIONS_PER_GAME, 2):
            yield choices[len(choices) * stage // (2 * POSITIONS_PER_GAME)]


@contextmanager
def started(command, **settings):
    """A ready engine, as a function that asks it something and waits for the answer."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment | settings, **pipes) as process:

        def ask(question, answer="bestmove"):
            print(question, file=process.stdin, flush=True)
            if not any(line.startswith(answer) for line in process.stdout):
                raise click.ClickException(f"{command[0]} has exited")

        ask("isready", "readyok")
        yield ask


def nodes_a_second(engines, samples, nodes, repeats):
    searches = [f"position {position}\ngo nodes {nodes}" for position in samples]
    return [nodes * len(samples) / each for each in best_seconds(engines, searches, repeats)]


def first_start(command):
    with TemporaryDirectory() as cache:
        before = time.perf_counter()
        with started(command, SHRINE_AI_CACHE=cache):
            return time.perf_counter() - before


def show(name, ours, theirs):
    click.echo(f"{name:40}{ours:12,.1f}{theirs:12,.1f}{ours / theirs:8.2f}")


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, dir_okay=False))
@click.option("--repeats", type=click.IntRange(1), default=5, show_default=True)
@click.option("--starts", type=click.IntRange(0), default=2, show_default=True)
def main(other, repeats, starts):
    commands, samples = ([sys.executable, "-m", "shrine_ai"], [other]), list(positions())
    click.echo(f"{'':40}{'This':>12}{'Other':>12}{'Ratio':>8}")
    with started(commands[0]) as ours, started(commands[1]) as theirs:
        for nodes in 200, 2000:
            speeds = nodes_a_second((ours, theirs), samples, nodes, repeats)
            show(f"nodes a second, {nodes} a search", *speeds)
    if starts:
        pairs = [list(map(first_start, commands)) for _ in range(starts)]
        show("seconds for the first start", *map(min, zip(*pairs, strict=True)))


if __name__ == "__main__":
    main()
