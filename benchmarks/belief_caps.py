"""How often the belief outgrows its caps: python benchmarks/belief_caps.py"""

import random

import click

from shrine_ai import Game, Rules
from shrine_ai._game.game import knowledge_of

# Weights by kind of move. Hands that are seldom given up carry old cards through many shuffles.
STYLES = {"random": {}, "hoarding": {"fizzle": 0.02, "take": 0.2, "attack": 5}}


def play(seed: int, rules: Rules, weights: dict[str, float]) -> Game:
    game, choices = Game.from_seed(seed, rules), random.Random(seed)
    while moves := game.legal_moves():
        game.play(choices.choices(moves, [weights.get(move.kind, 1) for move in moves])[0])
    return game


@click.command()
@click.option("--games", type=click.IntRange(1), default=500, show_default=True)
def main(games: int) -> None:
    """Plays so many games in each style under each Balance, and follows both players' views."""
    for balance in ("off", "once", "recycle"):
        for style, weights in STYLES.items():
            played = (play(seed, Rules(balance=balance), weights) for seed in range(games))
            views = (game.view(player) for game in played for player in (1, 2))
            widened = sum(knowledge_of(view)["belief"]["blurs"] > 0 for view in views)
            click.echo(f"Balance={balance:<8} {style:<9} {widened} of {2 * games} views widened")


if __name__ == "__main__":
    main()
