"""Are the margins honest? The search's figures meet those of playing its moves out to the end.

Positions come from the net's games against itself. In each, the best move, its nearest rival and
one other are played out by the net, in the same likely worlds. A figure is covered if it is off by
no more than its margin and that of the play-outs, added in squares.
"""

import random
from collections import defaultdict
from math import hypot

import click
import numpy as np
from long_rollouts import TO_THE_END, choices, rollouts

from shrine_ai import Engine

BUDGETS = (200, 2000, 20_000)


def trials(count, play_outs, seed):
    """For each position, the searches' results by budget, and the play-outs by move."""
    engine, rng = Engine(), random.Random(seed)
    for game, opinion in choices(range(seed << 32, seed + 1 << 32), nodes=1):
        if rng.random() > 0.04 or not 0.04 <= opinion.winrate <= 0.96:
            continue
        results = {nodes: engine.search(game, nodes=nodes) for nodes in BUDGETS}
        rivals = [line.move for line in opinion.lines]
        wanted = [*(it.move for it in results.values()), *rivals[:2], rng.choice(rivals)]
        moves = list(dict.fromkeys(wanted))
        points = rollouts(game, moves, play_outs, *TO_THE_END, seed=seed)
        yield results, dict(zip(moves, points.T, strict=True))
        if not (count := count - 1):
            return


def noise_of(samples):
    return 1.96 * samples.std() / len(samples) ** 0.5


@click.command(help=__doc__)
@click.option("--positions", type=click.IntRange(1), default=200, show_default=True)
@click.option("--play-outs", type=click.IntRange(100), default=2048, show_default=True)
@click.option("--seed", type=click.IntRange(1), default=4, help="They were fitted on 1 to 3.")
def main(positions, play_outs, seed):
    rows = defaultdict(list)
    for results, points in trials(positions, play_outs, seed):
        for nodes, result in results.items():
            best, truth = result.lines[0], points[result.move]
            rows["winrate", nodes].append(
                (best.winrate - truth.mean(), best.margin, noise_of(truth))
            )
            for line in result.lines[1:]:
                if line.move in points:
                    gaps = truth - points[line.move]
                    error = best.winrate - line.winrate - gaps.mean()
                    margin = hypot(best.gap_margin, line.gap_margin)
                    rows["gap", nodes].append((error, margin, noise_of(gaps)))
    click.echo("figure     nodes  count  covered   mean error  median margin  play-outs' margin")
    for (figure, nodes), row in sorted(rows.items()):
        errors, margins, noises = 100 * np.array(row).T
        covered = np.mean(abs(errors) <= np.hypot(margins, noises))
        bias = f"{errors.mean():+.1f} +- {noise_of(errors):.1f}"
        figures = f"{covered:9.1%}{bias:>13}{np.median(margins):15.1f}{np.median(noises):19.1f}"
        click.echo(f"{figure:8}{nodes:8,}{len(row):7}{figures}")


if __name__ == "__main__":
    main()
