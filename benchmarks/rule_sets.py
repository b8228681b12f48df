"""The shipped net alone against another net, under each of the twelve rule sets.

The games run in compiled code, in which each net is given its own view, as it is in a match.
"""

import statistics
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import click

from shrine_ai import Rules
from shrine_ai._base.cores import usable_cores
from shrine_ai._engine.net_file import load_nets, shipped_nets
from shrine_ai._game.rules import CHOICES, set_core_rules
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.core.rng import scramble
from shrine_ai._kernels.learning.arena import ARENA
from shrine_ai._seam import training

FIRST_SEED = 2**50  # far from any seed used for tuning


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--games", type=click.IntRange(4), default=20_000, show_default=True)
def main(other, games):
    ours, theirs = shipped_nets().value, load_nets(other).value

    def match(choice):
        arena, scores = new_record(ARENA), []
        set_core_rules(arena["world"], Rules(*choice))
        for pair in range(games // 2):
            arena["rng"]["state"] = scramble(FIRST_SEED + pair)
            scores.append(100 * training.play_match(arena, ours, theirs, 1))
        margin = 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
        return f"{' '.join(choice):20}{statistics.mean(scores):5.1f} +- {margin:.1f}"

    with ThreadPoolExecutor(usable_cores()) as pool:
        for line in pool.map(match, product(*CHOICES.values())):
            click.echo(line)


if __name__ == "__main__":
    main()
