"""Scores with most of the luck taken out, which reach a given margin in far fewer games.

At each chance step the critic values every outcome that could have come. The luck is the value of
the one that came, less the mean of them all. Whatever the critic thinks, luck averages exactly
zero, so taking it off a result changes the variance and not the expectation.
"""

import statistics
from functools import cache

import numpy as np

from shrine_ai import Game
from shrine_ai._belief.knowledge import card_of, is_chance
from shrine_ai._core.cards import JOKER, copies, size
from shrine_ai._core.chance import chance_pool, happen
from shrine_ai._core.play import play
from shrine_ai._core.rng import RNG, random_bits
from shrine_ai._core.state import OVER, STATE, final_points, is_decision
from shrine_ai._game.items import read_item
from shrine_ai._game.records import read_records
from shrine_ai._jit.decorators import kernel, routine
from shrine_ai._jit.memory import clone_record, copy_record, new_record
from shrine_ai._nets.critic import appraise
from shrine_ai._nets.net import ACCUMULATOR
from shrine_ai._nets.net_file import shipped_nets
from shrine_ai._nets.policy import JUDGE, choose_move
from shrine_ai._search.net.paired_chance import paired_outcome

GAUGE = np.dtype(
    [
        ("judges", JUDGE, (2,)),
        ("appraising", ACCUMULATOR, (2,)),
        ("world", STATE),
        ("rng", RNG),
        ("luck", "f8"),  # player 1's so far
        ("points", "f8"),  # player 1's expected points after the last card
    ]
)
_DECIDED = 0.97


def score_without_luck(path):
    """The first engine's score in a match file, and its 95% margin over pairs."""
    points = {}
    for record in read_records(path):
        number = record.match["game"]
        first_seat = {"p1win": 1, "draw": 0.5, "p2win": 0}[record.result]
        first_seat -= luck_of(record.seed, record.rules, record.position)
        points[number] = 1 - first_seat if number % 2 else first_seat
    pairs = [(points[number] + points[number + 1]) / 2 for number in range(0, len(points) - 1, 2)]
    return statistics.mean(pairs), 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5


@cache
def luck_of(seed, rules, position):
    """Player 1's, after the deal."""
    world = clone_record(Game.from_seed(seed, rules)._cards.state)
    words = position.partition(" moves ")[2].lower().split()
    items = np.array([read_item(word).code for word in words], np.int64)
    return _sum_luck(world, items, shipped_nets(), new_record(GAUGE))


@kernel
def _sum_luck(world, items, nets, gauge):
    open_gauge(gauge)
    for index in range(len(items)):
        if is_chance(items[index]):
            add_luck(gauge, nets, world, card_of(items[index]))
            happen(world, card_of(items[index]))
        else:
            play(world, items[index])
    return gauge.luck


@routine
def open_gauge(gauge):
    gauge.luck, gauge.points = 0.0, 0.5


@routine
def add_luck(gauge, nets, world, came):
    """Counts the luck of a card that is about to come. A game as good as decided has none."""
    pool, key = chance_pool(world), random_bits(gauge.rng)
    is_open = abs(gauge.points - 0.5) < _DECIDED - 0.5
    for card in range(JOKER + 1):
        if copies(pool, card) and (is_open or card == came):
            copy_record(gauge.world, world)
            happen(gauge.world, card)
            points = _first_players_points(gauge, nets, world.turn, key)
            gauge.luck += is_open * points * ((card == came) - copies(pool, card) / size(pool))
            gauge.points = points if card == came else gauge.points


@routine
def _first_players_points(gauge, nets, turn, key):
    """The critic's value, once the net has played the turn to its end."""
    world, counts = gauge.world, 0
    while world.phase != OVER:
        if world.turn != turn:
            return appraise(nets.critic, gauge.appraising, world)
        if is_decision(world):
            play(world, choose_move(gauge.judges[world.mover], nets.value, world))
        else:
            card, counts = paired_outcome(world, key, counts)
            happen(world, card)
    return final_points(world, 0)
