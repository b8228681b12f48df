"""How well `review --player` tells the level of one of our own levels, from ten of its games.

    python benchmarks/player_level.py --tries 10    # for each level; some five minutes
    python benchmarks/player_level.py --fit         # after a change to the search, net or levels

The fit writes the scale into the package, from games of other seeds than those of the report.
"""

import random
from pathlib import Path

import click
import numpy as np

from shrine_ai import Engine, Game, GameRecord, Player
from shrine_ai._coach import level_scale
from shrine_ai._coach.level import Form, level_of, total
from shrine_ai._coach.player_review import NODES_A_GAME, findings_in

LEVELS = range(1, 11)
GAMES_A_TRY = 10
PLAYING_NODES = 200  # only level 10 uses more than one
FIT_SEED, REPORT_SEED = 1_000_000, 2_000_000


def forms_by_level(games: int, first_seed: int, nodes: int) -> dict[int, list[Form]]:
    """Each round pairs the levels by lot, so that each meets all kinds of opponent."""
    rng, forms = random.Random(first_seed), {level: list[Form]() for level in LEVELS}
    engines = {level: Engine(level=level, hash_mb=4) for level in LEVELS}
    for _ in range(games):
        order = rng.sample(LEVELS, len(LEVELS))
        for levels in zip(order[::2], order[1::2], strict=True):
            game = Game.from_seed(rng.getrandbits(64))
            while game.mover:
                game.play(engines[levels[game.mover - 1]].search(game, nodes=PLAYING_NODES).move)
            record = GameRecord.from_game(game, (Player("1"), Player("2")))
            for seat, level in enumerate(levels, 1):
                forms[level].append(findings_in(record, [seat], nodes).form)
    return forms


def tries_of(forms: list[Form]) -> list[Form]:
    return [total(forms[at : at + GAMES_A_TRY]) for at in range(0, len(forms), GAMES_A_TRY)]


def fit(forms: dict[int, list[Form]]) -> None:
    """A straight line through the ten levels, and the scatter of whole tries about it."""
    measured = [total(forms[level]).loss_a_choice for level in LEVELS]
    line = np.polyfit(LEVELS, measured, 1)
    fitted = np.polyval(line, LEVELS)
    errors = [
        (form.loss_a_choice**0.5 - loss**0.5) * form.stake**0.5
        for level, loss in zip(LEVELS[:-1], fitted, strict=False)  # the top one loses next to none
        for form in tries_of(forms[level])
    ]
    scatter = 1.96 * np.sqrt(np.mean(np.square(errors)))
    Path(level_scale.__file__).write_text(
        f'"""{level_scale.__doc__}"""\n\n'
        f"LOSS_AT_THE_TOP = {fitted[-1]:.6f}  # for each choice\n"
        f"LOSS_A_LEVEL = {-line[0]:.6f}  # more, for each level below it\n"
        f"SCATTER = {scatter:.3f}  # the 95% margin of the loss's root, at a stake of 1\n",
        "utf-8",
    )
    print("Points lost for each choice\nLevel  Measured  Fitted")
    for level, one, other in zip(LEVELS, measured, fitted, strict=True):
        print(f"{level:5}{100 * one:10.2f}{100 * other:8.2f}")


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
@click.option("--fit", "fits", is_flag=True, help="Fit the scale, and write it.")
@click.option("--tries", type=click.IntRange(1), help="For each level.  [default: 1; 6 to fit]")
@click.option("--nodes", default=NODES_A_GAME, show_default=True, help="As `review` takes it.")
def main(fits: bool, tries: int | None, nodes: int) -> None:
    games = GAMES_A_TRY * (tries or (6 if fits else 1))
    (fit if fits else report)(forms_by_level(games, FIT_SEED if fits else REPORT_SEED, nodes))


if __name__ == "__main__":
    main()
