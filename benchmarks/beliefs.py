"""How well does the reader predict true hands, beyond the belief alone?

The net alone plays each opponent. At each of its choices at which the other hand has unseen cards,
the true hand is set against hands from the belief, weighed as the search weighs them. The gain is
the log of how much likelier that makes the true hand. The errors are the squared ones of the
expected number of Aces and of Jacks in it. Margins are 95%, over pairs of games.
"""

import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._game.game import codes_of, knowledge_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.belief.knowledge import follow_item, sample_world
from shrine_ai._kernels.core.cards import ACES, JACKS, size
from shrine_ai._kernels.core.items import unmarked
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._kernels.core.rng import new_rng
from shrine_ai._kernels.core.state import STATE, is_decision, player, unknown_cards
from shrine_ai._kernels.nets.net import ACCUMULATOR
from shrine_ai._kernels.nets.reader import weigh
from shrine_ai._match.limits import Limit
from shrine_ai._match.run import Entrant, run_match
from tools.c_programs import YARDSTICK, build

WORLDS = 256
GUESSES = 32  # at the true hand's past: the search's weight for a hand is their mean
HAND = np.dtype([("weight", "f8"), ("counts", "f8", (2,))])  # of Aces and Jacks
FIGURES = ("nats gained", "Aces: belief", "less by", "Jacks: belief", "less by")


@kernel
def weigh_hands(hands, truth, knowledge, items, seat, reader, accumulator, world, found, rng):
    """Fills a row of `hands` at each choice, the true hand first. Returns the number of rows."""
    view, choices = knowledge["view"], 0
    for index in range(len(items)):
        is_unsure = view.mover == seat and unknown_cards(player(view, seat ^ 1)) > 0
        if is_unsure and is_decision(view) and generate(view, found) > 1:
            for column in range(1 + WORLDS):
                each, guesses = hands[choices, column], 1 if column else GUESSES
                if column:
                    sample_world(knowledge, world, rng)
                source = world if column else truth["view"]
                for _ in range(guesses):
                    each.weight += weigh(reader, accumulator, knowledge, source, rng) / guesses
                hand = player(source, seat ^ 1).hand
                each.counts[0], each.counts[1] = size(hand & ACES), size(hand & JACKS)
            choices += 1
        follow_item(truth, unmarked(items[index, 0]))
        follow_item(knowledge, unmarked(items[index, 1]))
    return choices


def measure(record, rng):
    """The number of our choices in a game, and the sum of each figure over them."""
    seat = [each.name for each in record.players].index("ours")
    game = record.game()
    view = game.view(seat + 1)
    truth, knowledge = knowledge_of(game.until(0)), knowledge_of(view.until(0))
    items = np.stack([codes_of(game), codes_of(view)], axis=1)
    hands = np.zeros((len(items), 1 + WORLDS), HAND)
    memory = map(new_record, (ACCUMULATOR, STATE, MOVE_LIST))
    choices = weigh_hands(hands, truth, knowledge, items, seat, shipped_nets().reader, *memory, rng)

    weights, counts = hands["weight"][:choices], hands["counts"][:choices]
    shares = weights[:, 1:] / weights[:, 1:].sum(axis=1, keepdims=True)
    misses = counts[:, 1:] - counts[:, :1]
    plain, read = misses.mean(axis=1) ** 2, np.einsum("cw,cwr->cr", shares, misses) ** 2
    nats = np.log(weights[:, 0] / weights.mean(axis=1))
    errors = np.stack([plain, plain - read], axis=2).sum(axis=0)
    return [choices, nats.sum(), *errors.flat]


def play_pairs(opponent, games, seed):
    """The sums of `measure` for each pair of games, which share a deal."""
    ours, rng, rows = Entrant("shrine", Limit(nodes=1), name="ours"), new_rng(seed), []

    def on_game(_, record):
        rows.append(measure(record, rng))

    run_match([ours, opponent], games=games, seed=seed, on_game=on_game)
    return np.array(rows[::2]) + np.array(rows[1::2])


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(4), default=40, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**30), default=1, show_default=True)
def main(games, seed):
    with TemporaryDirectory() as folder:
        yardstick = shlex.quote(build(YARDSTICK, Path(folder)).as_posix())
        opponents = {
            "the net": ("shrine", {}),
            "level 5": ("shrine", {"Level": 5}),
            "level 2": ("shrine", {"Level": 2}),
            "greedy": (yardstick, {"Player": "greedy"}),
        }
        click.echo("against  choices" + "".join(f"{name:>16}" for name in FIGURES))
        for name, (command, options) in opponents.items():
            pairs = play_pairs(Entrant(command, Limit(nodes=1), options, name), games, seed)
            choices, sums = pairs[:, :1], pairs[:, 1:]
            means = sums.sum(axis=0) / choices.sum()
            margins = 1.96 * np.linalg.norm(sums - choices * means, axis=0) / choices.sum()
            cells = map("{:8.3f} ± {:.3f}".format, means, margins)
            click.echo(f"{name:8}{choices.sum():8.0f}" + "".join(cells))


if __name__ == "__main__":
    main()
