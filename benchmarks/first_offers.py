"""How often the first offer of a purpose is a poor one. The target is 4%.

Of the choices in the net's games against itself that have several offers of one purpose, it counts
those in which the first of some purpose trails another by 6 points, by the net. All discards are
taken as one purpose.
"""

from collections import defaultdict

import click

from shrine_ai import Engine, Game, Rules, Words

GAP = 0.06


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=60, show_default=True)
@click.option("--fizzle", type=click.Choice(["hand", "three"]), default="hand", show_default=True)
def main(games, fizzle):
    engine, words, poor = Engine(), Words(), []
    for seed in range(games):
        game = Game.from_seed(seed, Rules(fizzle=fizzle))
        while game.mover:
            purposes = defaultdict(list)
            for offer in words.offers(game):
                purposes[offer.purpose.partition("discard")[0]].append(offer.move)
            if groups := [moves for moves in purposes.values() if len(moves) > 1]:
                poor.append(any(shortfall(engine, game, moves) >= GAP for moves in groups))
            game.play(engine.search(game, nodes=1).move)
    click.echo(f"{sum(poor):,} of {len(poor):,} choices: {sum(poor) / len(poor):.1%}")


def shortfall(engine, game, moves):
    lines = engine.search(game, nodes=1, moves=moves).lines
    winrates = {str(line.move): line.winrate for line in lines}
    return max(winrates.values()) - winrates[moves[0]]


if __name__ == "__main__":
    main()
