from collections import Counter
from itertools import product

import pytest

from shrine_ai import Game
from shrine_ai._game.game import state_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import clone_record
from shrine_ai._kernels.core.cards import (
    ACES,
    FULL_PACK,
    JOKER,
    NO_CARD,
    THE_JOKER,
    copies,
    one,
    size,
)
from shrine_ai._kernels.core.state import DRAW_CARD, STEAL_CARD
from shrine_ai._kernels.search.net.paired_chance import CYCLE, paired_card, paired_outcome

POOL = 2 * one(0) + one(7) + one(10) + 2 * one(25) + THE_JOKER
STREAMS = range(-6000, 6000)


def test_each_card_comes_as_often_as_the_pool_holds_it():
    came = Counter(paired_card(POOL, stream, 0) for stream in STREAMS)
    for card in range(JOKER + 1):
        assert came[card] / len(STREAMS) == pytest.approx(
            copies(POOL, card) / size(POOL), abs=0.015
        )


def test_one_step_says_nothing_of_the_next():
    pool = one(0) + one(7) + one(10) + one(25)
    came = Counter(
        (paired_card(pool, stream, 0), paired_card(pool, stream, 1)) for stream in STREAMS
    )
    for cards in product((0, 7, 10, 25), repeat=2):
        assert came[cards] / len(STREAMS) == pytest.approx(1 / 16, abs=0.012)


@pytest.mark.parametrize("cycle", [-3, 0, 2**57])
def test_a_cycle_brings_its_due_share_of_aces(cycle):
    for step in range(20):
        cards = [paired_card(FULL_PACK, cycle * CYCLE + at, step) for at in range(CYCLE)]
        assert sum(one(card) & ACES != 0 for card in cards) in (2, 3)  # 32 / 13


def test_a_card_stays_when_another_leaves_the_pool():
    changed = sum(
        paired_card(FULL_PACK, stream, 0) != paired_card(FULL_PACK - one(20), stream, 0)
        for stream in range(2000)
    )
    assert 0 < changed < 100


def test_an_empty_pool_brings_no_card():
    assert paired_card(0, 5, 0) == NO_CARD


@kernel
def outcome(world, stream, counts):
    return paired_outcome(world, stream, counts)


def draws_of_player_one(steps, stream):
    world, counts, draws = clone_record(state_of(Game.from_seed(1))), 0, []
    for world["phase"], world["mover"] in steps:
        card, counts = outcome(world, stream, counts)
        if (world["phase"], world["mover"]) == (DRAW_CARD, 0):
            draws.append(card)
    return draws


def test_draws_are_matched_whatever_happens_between_them():
    own, others = (DRAW_CARD, 0), [(DRAW_CARD, 1), (STEAL_CARD, 0)]
    draws = draws_of_player_one([own] * 6, stream=7)
    assert draws == draws_of_player_one([*others, own] * 6, stream=7)
    assert len(set(draws)) > 2
