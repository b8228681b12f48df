"""Fits the scale on which a player's level is told, and writes it into the package.

Run it after a change to the search, the net or the levels.
"""

import random
from pathlib import Path

import click
import numpy as np

from shrine_ai import Engine, Game, GameRecord, Player
from shrine_ai._coach.level import Form, total
from shrine_ai._coach.player_review import NODES_A_GAME, findings_in
from shrine_ai._kernels.coach import level_scale

LEVELS = range(1, 11)
GAMES_A_TRY = 10
PLAYING_NODES = 200  # only level 10 uses more than one
SEED = 1_000_000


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


@click.command(help=__doc__)
@click.option("--tries", type=click.IntRange(1), default=6, help="For each level.")
def main(tries: int) -> None:
    fit(forms_by_level(GAMES_A_TRY * tries, SEED, NODES_A_GAME))


if __name__ == "__main__":
    main()
