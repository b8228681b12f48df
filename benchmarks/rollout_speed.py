"""Turns of rollouts a second in the net search, beside those of another install.

OTHER is the Python that has it. Each side searches in a process of its own, and they take turns.
"""

import subprocess
import sys

import click
import numpy as np
from search_support import positions

# Release 0.3.0 keeps its searchers in a list.
SIDE = """
import sys, time
from shrine_ai import Engine, Game
engine = Engine()
for line in sys.stdin:
    nodes, position = line.split(maxsplit=1)
    game = Game.from_position(position)
    engine.search(game, nodes=1)
    before = time.process_time()
    engine.search(game, nodes=int(nodes))
    seconds, searchers = time.process_time() - before, engine._searchers
    space = searchers[0].space if isinstance(searchers, list) else searchers.first["space"]
    print(space["turns_played"], seconds, flush=True)
"""


def start_side(python):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([python, "-P", "-c", SIDE], **pipes)


def turns_and_seconds(side, position, nodes):
    print(nodes, position, file=side.stdin, flush=True)
    if not (answer := side.stdout.readline()):
        raise click.ClickException(f"{side.args[0]} has exited")
    return list(map(float, answer.split()))


@click.command(help=__doc__)
@click.argument("other")
@click.option("--repeats", type=click.IntRange(1), default=4, show_default=True)
def main(other, repeats):
    texts = list(positions())
    click.echo(f"{'nodes':>8}{'ours':>12}{'other':>12}{'ratio':>7}")
    with start_side(sys.executable) as ours, start_side(other) as theirs:
        for nodes in (500, 5000):
            rounds = [
                [[turns_and_seconds(side, it, nodes) for side in (ours, theirs)] for it in texts]
                for _ in range(repeats)
            ]
            turns, seconds = np.min(rounds, axis=0).sum(axis=0).T
            first, second = turns / seconds
            click.echo(f"{nodes:8,}{first:12,.0f}{second:12,.0f}{first / second:7.2f}")


if __name__ == "__main__":
    main()
