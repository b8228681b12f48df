"""How long games take, in turns: the net against itself, and each level against an idle player.

The idle player draws, passes, allows, and discards its first card.
"""

import statistics
from itertools import product

import click

from shrine_ai import Engine, Game, Rules
from shrine_ai._game.rules import CHOICES

FIRST_SEED = 2**100  # far from any seed used for tuning


def idle(game):
    return game.legal_moves()[0]


def player(nodes, **settings):
    engine = Engine(**settings)
    return lambda game: engine.search(game, nodes=nodes).move


def show(name, ours, theirs, games, rules):
    lengths = []
    for number in range(games):
        game, seat = Game.from_seed(FIRST_SEED + number, rules), 1 + number % 2
        while game.mover:
            game.play((ours if game.mover == seat else theirs)(game))
        lengths.append(game.table().turn)
    click.echo(f"{name:48}{statistics.median(lengths):8.1f}{max(lengths):9}{games:7}")


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=60, show_default=True)
@click.option("--nodes", type=click.IntRange(1), default=200, show_default=True)
@click.option("--all-rules", is_flag=True, help="Add the other eleven rule sets.")
@click.option("--net", type=click.Path(exists=True), help="A net file other than the shipped one.")
def main(games, nodes, all_rules, net):
    alone, best = player(1, eval_file=net), player(nodes, eval_file=net)
    click.echo(f"{'':48}  median  longest  games")
    show("the net against itself", alone, alone, 10 * games, Rules())
    for level in range(10, 0, -1):
        ours = player(nodes, level=level, eval_file=net)
        show(f"level {level} against the idle player", ours, idle, games, Rules())
    for choice in list(product(*CHOICES.values()))[1:] if all_rules else []:
        show(f"{' '.join(choice)}: the net against itself", alone, alone, games, Rules(*choice))
        show(f"{' '.join(choice)}: level 10 against idle", best, idle, games, Rules(*choice))


if __name__ == "__main__":
    main()
