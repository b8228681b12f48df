"""Games in which rare moves are favoured, recorded as one row of numbers for each position."""

import numpy as np

from shrine_ai import Rules
from shrine_ai._game.rules import set_core_rules
from shrine_ai._jit.bits import multiply_add
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.decorators import inline
from shrine_ai._jit.memory import allocate, new_record
from shrine_ai._kernels.core.cards import NO_CARD, first, one, pick
from shrine_ai._kernels.core.chance import chance_pool, happen
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MOVE_KINDS, MOVE_LIST, kind_of
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.rng import new_rng, scramble, uniform
from shrine_ai._kernels.core.state import OVER, STATE, is_decision
from shrine_ai._kernels.core.views import deal_at_random


def _words(names):
    return [(name, "i8") for name in names.split()]


# `item` is what comes next: a move, or the card that chance picks. `actor` is the mover or the
# winner. `grave_order` and `move_sum` are hashes. replay.c has the same layout.
ROW = np.dtype(
    [
        *_words("is_first heal_sum fizzle_three balance turn_limit item"),
        ("sides", _words("hand field buried shrine held height face_down"), (2,)),
        *_words("deck deck_size table grave grave_order turn phase actor move_count move_sum"),
    ]
)


def record(rules: Rules, positions: int, seed: int) -> np.ndarray:
    world, rows = new_record(STATE), allocate(ROW, positions)
    set_core_rules(world, rules)
    for name in world["rules"].dtype.names:
        rows[name] = world["rules"][name]
    world["phase"] = OVER
    _record(world, rows, new_record(MOVE_LIST), np.ones((2, MOVE_KINDS)), new_rng(seed))
    return rows


@kernel
def _record(world, rows, found, weights, rng):
    """Each game has its own tastes, so that some hoard cards and some leave tokens in peace."""
    tastes, played = weights[0], weights[1]
    for index in range(len(rows)):
        row = rows[index]
        row.is_first = index == 0 or rows[index - 1].phase == OVER
        if row.is_first:
            deal_at_random(world, rng)
            for kind in range(MOVE_KINDS):
                tastes[kind] = uniform(rng) ** 4
        _describe(world, row)
        if is_decision(world):
            row.move_count, total = generate(world, found), 0.0
            for each in range(row.move_count):
                move = found.moves[each]
                row.move_sum = multiply_add(row.move_sum, 1, scramble(move))
                weight = tastes[kind_of(move)] / played[kind_of(move)] ** 0.5
                total += weight
                if uniform(rng) * total < weight:
                    row.item = move
            played[kind_of(row.item)] += 1
            play(world, row.item)
        elif world.phase != OVER:
            row.item = pick(chance_pool(world), rng) if chance_pool(world) else NO_CARD
            happen(world, row.item)


@inline
def _describe(world, row):
    for seat in range(2):
        side, own = row.sides[seat], world.players[seat]
        side.hand, side.field, side.buried, side.shrine = (
            own.hand,
            own.field,
            own.buried,
            own.shrine,
        )
        side.held, side.height, side.face_down = own.held, own.height, own.face_down
    row.deck, row.deck_size = world.deck, world.deck_size
    row.table, row.grave, row.turn, row.phase = world.table, world.grave, world.turn, world.phase
    row.actor = world.winner if world.phase == OVER else world.mover
    for layer in range(world.layer_count):
        cards = world.layers[layer]
        while cards:
            row.grave_order = scramble(row.grave_order ^ first(cards))
            cards -= one(first(cards))
