"""How much does inference learn of the opponent's hand? The engine reads opponents of three kinds.

The figures are the squared errors of the expected number of Aces and of Jacks in that hand, as a
percentage of the belief's alone, with 95% margins over games.
"""

from itertools import product

import click
import numpy as np

from shrine_ai import Engine, Game, Rules
from shrine_ai._core.cards import ACES, JACKS, size
from shrine_ai._core.jit import clone_record, kernel, new_record
from shrine_ai._core.rng import new_rng
from shrine_ai._core.state import STATE, player
from shrine_ai._search.inference import weigh
from shrine_ai._search.knowledge import sample_world
from shrine_ai._search.net import ACCUMULATOR
from shrine_ai._search.netfile import shipped_nets
from shrine_ai._search.policy import JUDGE
from shrine_ai._search.replay import close_weight, likelihood_of

WORLDS = 500
EVERY = 7  # decisions of the reading player
OPPONENTS = {"30 nodes": (10, 30), "level 8": (8, 1), "level 2": (2, 1)}  # level and nodes


@kernel
def weigh_worlds(knowledge, nets, judge, reading, world, rng, counts, weights):
    for index in range(WORLDS):
        sample_world(knowledge, world, rng)
        hand = player(world, world.mover ^ 1).hand
        counts[index, 0], counts[index, 1] = size(hand & ACES), size(hand & JACKS)
        by_reader = weigh(nets.reader, reading, knowledge, world)
        likelihood = likelihood_of(judge, nets.value, knowledge, world, rng)
        weights[1, index], weights[2, index] = by_reader, close_weight(by_reader, likelihood)


def squared_errors(game, rng):
    """By weighing (none, the reader, the replay too), for Aces and for Jacks."""
    counts, weights = np.zeros((WORLDS, 2)), np.ones((3, WORLDS))
    scratch = map(new_record, (JUDGE, ACCUMULATOR, STATE))
    weigh_worlds(clone_record(game._knowledge()), shipped_nets(), *scratch, rng, counts, weights)
    hand = game.table().hands[2 - game.mover]
    truth = [sum(card[0] == rank for card in hand) for rank in "AJ"]
    return (weights @ counts / weights.sum(axis=1, keepdims=True) - truth) ** 2


def errors_in_game(seed, reader, opponent, nodes):
    game, rng = Game.from_seed(seed, Rules()), new_rng(seed)
    errors, decisions, seat = np.zeros((3, 2)), 0, 1 + seed % 2
    while game.mover and game.table().turn <= 100:
        if game.mover != seat:
            game.play(opponent.search(game, nodes=nodes).move)
            continue
        if (decisions := decisions + 1) % EVERY == 0:
            errors += squared_errors(game, rng)
        game.play(reader.search(game, nodes=1).move)
    return errors


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(2), default=300)
@click.option("--seed", type=click.IntRange(0, 2**30), default=1)
def main(games, seed):
    reader, seeds = Engine(), range(seed << 32, (seed << 32) + games)
    click.echo(
        f"{'':10}{'Aces: reader':>16}{'with replay':>16}{'Jacks: reader':>16}{'with replay':>16}"
    )
    for name, (level, nodes) in OPPONENTS.items():
        opponent = Engine(level=level)
        errors = np.array([errors_in_game(each, reader, opponent, nodes) for each in seeds])
        click.echo(f"{name:10}", nl=False)
        for rank, weighing in product(range(2), (1, 2)):
            plain, weighed = errors[:, 0, rank], errors[:, weighing, rank]
            ratio = weighed.sum() / plain.sum()
            margin = 1.96 * np.linalg.norm(weighed - ratio * plain) / plain.sum()
            click.echo(f"{100 * ratio:9.1f} +- {100 * margin:.1f}", nl=False)
        click.echo()


if __name__ == "__main__":
    main()
