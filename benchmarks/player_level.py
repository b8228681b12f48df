"""How well `review --player` tells the level of one of our own levels, from ten of its games.

python benchmarks/player_level.py --tries 10    # for each level; some five minutes
"""

import click
import numpy as np

from shrine_ai._coach.level import Form, level_of
from shrine_ai._coach.player_review import NODES_A_GAME
from tools.fit_level_scale import GAMES_A_TRY, LEVELS, forms_by_level, tries_of

SEED = 2_000_000  # not that of the fit


def report(forms: dict[int, list[Form]]) -> None:
    near = covered = count = 0
    print("Level  Mean margin  Estimates")
    for level in LEVELS:
        found = [it for form in tries_of(forms[level]) if (it := level_of(form))]
        near += sum(abs(it.level - level) <= 2 for it in found)
        covered += sum(abs(it.level - level) <= it.margin for it in found)
        count += len(forms[level]) // GAMES_A_TRY
        margin = np.mean([it.margin for it in found])
        print(f"{level:5}{margin:13.1f} ", *(f"{it.level:4.1f}" for it in found))
    print(f"Within 2 of the level: {near} of {count} tries (must reach 9 in 10)")
    print(f"Within the stated margin: {covered} of {count}")


@click.command(help=__doc__)
@click.option("--tries", type=click.IntRange(1), default=1, help="For each level.")
@click.option("--nodes", default=NODES_A_GAME, show_default=True, help="As `review` takes it.")
def main(tries: int, nodes: int) -> None:
    report(forms_by_level(GAMES_A_TRY * tries, SEED, nodes))


if __name__ == "__main__":
    main()
