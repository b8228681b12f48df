"""Turns of rollouts a second in the net search, beside another install's, through the protocol.

The other must be a release whose every rollout is three turns, unless the game ends sooner. It is
credited with all three.
"""

from time import perf_counter

import click
import numpy as np
from search_support import positions, started

from shrine_ai import Engine, Game
from shrine_ai._base.own_program import own_command


@click.command(help=__doc__)
@click.argument("other")
@click.option("--repeats", type=click.IntRange(1), default=4, show_default=True)
def main(other, repeats):
    texts, engine = list(positions()), Engine()
    click.echo(f"{'nodes':>8}{'ours':>12}{'other':>12}{'ratio':>7}")
    with started(own_command()) as ours, started([other]) as theirs:
        sides = ours, theirs
        for nodes in (500, 5000):
            turns, seconds = [0, 0], np.zeros(2)
            for text in texts:
                engine.search(Game.from_position(text), nodes=nodes)  # as `ours` does, to count
                turns[0] += int(engine._searchers.first["space"]["turns_played"])
                turns[1] += 3 * nodes
                rounds = [[timed(ask, text, nodes) for ask in sides] for _ in range(repeats)]
                seconds += np.min(rounds, axis=0)
            first, second = (each / spent for each, spent in zip(turns, seconds, strict=True))
            click.echo(f"{nodes:8,}{first:12,.0f}{second:12,.0f}{first / second:7.2f}")


def timed(ask, position, nodes):
    ask(f"position {position}\ngo nodes 1")  # so that following the history is not timed
    before = perf_counter()
    ask(f"go nodes {nodes}")
    return perf_counter() - before


if __name__ == "__main__":
    main()
