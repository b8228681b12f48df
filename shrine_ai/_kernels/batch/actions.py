"""Action ids, and how a move is built from them.

A move is spelt as its opener (the kind, with any target), the cards that it plays, the cards that
it pays or gives up, and `done`. Cards come in card order, so each move has one spelling. A draft
keeps those of the core's moves that fit the choices so far, so no path is a dead end. After a
move's first choice, a choice with one option is made without asking.

Users store these ids: a change needs a new LAYOUT_VERSION.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import lowest_bit, popcount
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.simd import store_bits
from shrine_ai._kernels.core.cards import CARD_NAMES, KINDS, first, one
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import (
    BLOCK,
    DISCARD,
    FIZZLE,
    MOVE_LIST,
    Move,
    argument_of,
    cards_of,
    cost_of,
    is_dagger,
    kind_of,
)
from shrine_ai._kernels.core.state import State

_TARGETS = ("A", "K", "Q", "J", "shrine")
# For each of the core's kinds of move, its openers. A discard needs none: it is all that is legal.
_OPENERS: tuple[list[str], ...] = (
    *(["draw"], ["pass"], ["allow"], [f"block:{token}" for token in _TARGETS[:-1]]),
    *(["parry"], ["fizzle"], [], ["take"], ["steal"], ["attack"], ["heal"], ["triplet"], ["quad"]),
    *(["token"], [f"dagger@{target}" for target in _TARGETS], ["resurrect/attack"]),
    *([f"resurrect/dagger@{target}" for target in _TARGETS], ["resurrect/heal"]),
    ["resurrect/token"],
)
_FIRST_OPENER = np.cumsum([0, *map(len, _OPENERS)])

ACTION_NAMES = (
    *(name for names in _OPENERS for name in names),
    "done",
    *(f"{verb}:{card}" for verb in ("play", "pay") for card in CARD_NAMES[:KINDS]),
)
ACTIONS = len(ACTION_NAMES)
OPENERS = DONE = ACTION_NAMES.index("done")
PLAY, PAY = DONE + 1, DONE + 1 + KINDS

MASK = np.dtype([("low", "u1", (64,)), ("high", "u1", (ACTIONS - 64,))])

DRAFT = np.dtype(
    [
        ("opener", "i8"),  # a bit for its id, once it is chosen
        ("played", "i8"),  # Cards
        ("paid", "i8"),  # Cards
        ("low", "i8"),  # a bit for each legal id below 64
        ("high", "i8"),  # and for the rest
        ("found", MOVE_LIST),  # the moves that fit
    ]
)
Draft: TypeAlias = Any


@inline
def opener_of(move: Move) -> int:
    kind = kind_of(move)
    has_target = is_dagger(move) | (kind == BLOCK)
    return int(_FIRST_OPENER[np.uint64(kind)] + argument_of(move) * has_target)


@inline
def next_action(draft: Draft, move: Move) -> int:
    """What follows the draft's choices in the spelling of a move that fits them."""
    kind = kind_of(move)
    if not draft.opener and kind != DISCARD:
        return opener_of(move)
    paid = cards_of(move) if kind == DISCARD or kind == FIZZLE else cost_of(move)
    to_play, to_pay = cards_of(move) - paid - draft.played, paid - draft.paid
    return PLAY + first(to_play) if to_play else PAY + first(to_pay) if to_pay else DONE


@routine
def begin(draft: Draft, state: State) -> None:
    """Starts on the decision that is due."""
    draft.opener = draft.played = draft.paid = 0
    generate(state, draft.found)
    offer(draft)


@inline
def is_offered(draft: Draft, action: int) -> bool:
    bits = draft.low if action < 64 else draft.high
    return bool((0 <= action < ACTIONS) & (bits >> (action & 63) & 1))


@routine
def choose(draft: Draft, action: int) -> bool:
    """Takes an offered action. True if that settles the move, which `chosen_move` then gives."""
    found = draft.found
    while True:
        kept = 0
        for index in range(found.count):
            move = found.moves[index]
            found.moves[np.uint64(kept)] = move
            kept += next_action(draft, move) == action
        found.count = kept
        if kept == 1:
            return True
        if action < OPENERS:
            draft.opener = 1 << action
        elif action < PAY:
            draft.played += one(action - PLAY)
        else:
            draft.paid += one(action - PAY)
        offer(draft)
        if popcount(draft.low) + popcount(draft.high) > 1:
            return False
        action = lowest_bit(draft.low) if draft.low else 64 + lowest_bit(draft.high)


@inline
def chosen_move(draft: Draft) -> Move:
    return int(draft.found.moves[0])


@inline
def write_mask(mask: Any, draft: Draft) -> None:
    store_bits(draft.low, mask.low)
    store_bits(draft.high, mask.high)


@inline
def offer(draft: Draft) -> None:
    """Works out which ids can come next."""
    low = high = 0
    for index in range(draft.found.count):
        action = next_action(draft, draft.found.moves[index])
        low |= (action < 64) << (action & 63)
        high |= (action >= 64) << (action & 63)
    draft.low, draft.high = low, high
