"""Scores with most of the luck taken out, which reach a given margin in far fewer games.

At each chance step the net values every outcome that could have come. The luck is the value of
the one that came, less the mean of them all. Whatever the net thinks, luck averages exactly zero,
so taking it off a result changes the variance and not the expectation.
"""

import statistics
from functools import cache

import numpy as np

from shrine_ai import Game
from shrine_ai._api.items import read_item
from shrine_ai._core.bits import copy_record
from shrine_ai._core.cards import JOKER, copies, size
from shrine_ai._core.chance import chance_pool, happen
from shrine_ai._core.jit import clone_record, kernel, new_record, routine
from shrine_ai._core.movegen import generate
from shrine_ai._core.play import play
from shrine_ai._core.rng import RNG, random_bits
from shrine_ai._core.state import OVER, STATE, final_points, is_decision
from shrine_ai._match.records import read_records
from shrine_ai._search.knowledge import card_of, is_chance
from shrine_ai._search.luck import lucky_outcome
from shrine_ai._search.net import chance_from
from shrine_ai._search.netfile import shipped_nets
from shrine_ai._search.policy import JUDGE, judge_moves, look_at

GAUGE = np.dtype(
    [
        ("judges", JUDGE, (2,)),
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
    return _sum_luck(world, items, shipped_nets().value, new_record(GAUGE))


@kernel
def _sum_luck(world, items, net, gauge):
    open_gauge(gauge)
    for index in range(len(items)):
        if is_chance(items[index]):
            add_luck(gauge, net, world, card_of(items[index]))
            happen(world, card_of(items[index]))
        else:
            play(world, items[index])
    return gauge.luck


@routine
def open_gauge(gauge):
    gauge.luck, gauge.points = 0.0, 0.5


@routine
def add_luck(gauge, net, world, came):
    """Counts the luck of a card that is about to come. A game as good as decided has none."""
    pool, key = chance_pool(world), random_bits(gauge.rng)
    is_open = abs(gauge.points - 0.5) < _DECIDED - 0.5
    for card in range(JOKER + 1):
        if copies(pool, card) and (is_open or card == came):
            copy_record(gauge.world, world)
            happen(gauge.world, card)
            points = _first_players_points(gauge, net, key)
            gauge.luck += is_open * points * ((card == came) - copies(pool, card) / size(pool))
            gauge.points = points if card == came else gauge.points


@routine
def _first_players_points(gauge, net, key):
    """Half from the net's value now, and half from its values as the next two turns start.

    Playing on brings in both hands, where one view knows only its own.
    """
    world, points, share, valued_turn, counts = gauge.world, 0.0, 1.0, 0, 0
    while share and world.phase != OVER:
        if not is_decision(world):
            card, counts = lucky_outcome(world, key, counts)
            happen(world, card)
            continue
        judge = gauge.judges[world.mover]
        generate(world, judge.found)
        look_at(judge, world)
        best = judge_moves(judge, net)
        if world.turn != valued_turn:
            value, part = chance_from(judge.log_odds[best]), 0.25 if valued_turn else 0.5
            points += part * (1 - value if world.mover else value)
            share, valued_turn = share - part, world.turn
        play(world, judge.found.moves[best])
    return points + share * final_points(world, 0)
