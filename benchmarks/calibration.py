"""Is `winrate` honest? The engine plays itself, and each tenth of the range meets its outcomes."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import click
import numpy as np

from shrine_ai import Engine, Game

FIRST_SEED = 2**101
engine = cache(Engine)


def play(seed, nodes):
    """For each tenth: the choices, the sum of their winrates, and the sum of their outcomes."""
    game, claims = Game.from_seed(seed), []
    while mover := game.mover:
        moves = game.legal_moves()
        if len(moves) > 1:
            result = engine().search(game, nodes=nodes)
            claims.append((mover, result.winrate))
            moves = [result.move]
        game.play(moves[0])
    sums = np.zeros((10, 3))
    for mover, winrate in claims:
        points = 0.5 if game.result == "draw" else game.result == f"p{mover}win"
        sums[min(int(10 * winrate), 9)] += 1, winrate, points
    return sums


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(2), default=2000)
@click.option("--nodes", type=click.IntRange(1), default=20)
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
def main(games, nodes, jobs):
    Engine().warm_up()
    with ProcessPoolExecutor(jobs) as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + games)
        sums = np.array(list(pool.map(partial(play, nodes=nodes), seeds, chunksize=20)))
    click.echo("tenth  choices  winrate  outcome  margin")
    for tenth in range(10):
        choices, claimed, scored = sums[:, tenth].T
        total = max(choices.sum(), 1)
        # The choices of one game share its outcome, so the margin is taken over games.
        excess = scored - claimed - choices * (scored - claimed).sum() / total
        figures = np.array([claimed.sum(), scored.sum(), 1.96 * np.linalg.norm(excess)]) / total
        click.echo(f"{tenth + 1:5} {total:8.0f}" + "".join(f"{100 * x:9.1f}" for x in figures))


if __name__ == "__main__":
    main()
