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
from shrine_ai._core.chance import chance_pool, happen, run_chance
from shrine_ai._core.jit import clone_record, kernel, new_record, routine
from shrine_ai._core.movegen import generate
from shrine_ai._core.play import play
from shrine_ai._core.rng import new_rng
from shrine_ai._core.state import DRAWN, STATE
from shrine_ai._match.records import read_records
from shrine_ai._search.knowledge import card_of, is_chance
from shrine_ai._search.net import chance_from
from shrine_ai._search.netfile import shipped_nets
from shrine_ai._search.policy import JUDGE, judge_moves, look_at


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
    scratch = new_record(STATE), new_record(JUDGE), new_rng(0)
    return _sum_luck(world, items, shipped_nets().value, *scratch)


@kernel
def _sum_luck(world, items, net, outcome, judge, rng):
    luck = 0.0
    for index in range(len(items)):
        if not is_chance(items[index]):
            play(world, items[index])
            continue
        pool, came = chance_pool(world), card_of(items[index])
        for card in range(JOKER + 1):
            if copies(pool, card):
                copy_record(outcome, world)
                happen(outcome, card)
                surprise = (card == came) - copies(pool, card) / size(pool)
                luck += surprise * _first_players_points(outcome, net, judge, rng)
        happen(world, came)
    return luck


@routine
def _first_players_points(world, net, judge, rng):
    if not run_chance(world, rng):
        return 0.5 if world.winner == DRAWN else 1.0 - world.winner
    generate(world, judge.found)
    look_at(judge, world)
    points = chance_from(judge.log_odds[judge_moves(judge, net)])
    return 1 - points if world.mover else points
