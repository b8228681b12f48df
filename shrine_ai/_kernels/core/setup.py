"""Setting a table as a position's FIELDS describe it, if the rules can reach it."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.core.cards import ACE, ACES, FULL_PACK, KINDS, UNSEEN, copies, one
from shrine_ai._kernels.core.events import FIELD, GRAVE, HAND, SHRINE_OF
from shrine_ai._kernels.core.state import (
    FIRST_FACE_DOWN,
    HAND_LIMIT,
    RULES,
    State,
    may_join,
    player,
    shrine_limit,
)
from shrine_ai._kernels.core.views import open_view
from shrine_ai._kernels.core.zones import add_to_shrine, to_grave

ZONE_ROOM = 56  # more than any zone can hold, so that the start of a longer one shows its fault

# Hands and fields are in card order; shrines and the graveyard run from bottom to top.
SETUP = np.dtype(
    [
        ("rules", RULES),
        ("turn", "i8"),
        ("sizes", "i8", (GRAVE + 1,)),  # by zone, ZONE_ROOM at most
        ("cards", "u1", (GRAVE + 1, ZONE_ROOM)),  # UNSEEN only in hands and shrines; no JOKER
    ]
)
Setup: TypeAlias = Any

# A fault is one of these, plus FAULT_KINDS times the seat or the card that it concerns.
SOUND, HAND_TOO_LARGE, ACE_WITHOUT_TRIAD, BAD_TOKEN, SHRINE_TOO_TALL = range(5)
BAD_FACE_DOWN, NO_SHRINES, THIRD_COPY, TOO_MANY_CARDS, FAULT_KINDS = range(5, 10)


@routine
def set_table(view: State, setup: Setup) -> int:
    """Makes a zeroed state the view at the start of a turn, unless it returns a fault."""
    for seat in range(2):
        fault = _player_fault(setup, seat)
        if fault:
            return fault + FAULT_KINDS * seat
    fault = _pack_fault(setup)
    if fault:
        return fault
    copy_record(view.rules, setup.rules)
    view.turn, view.deck = setup.turn, FULL_PACK
    for zone in range(GRAVE + 1):
        own = player(view, zone)
        for index in range(setup.sizes[zone]):
            card = int(setup.cards[zone, index])
            seen = one(card) * (card != UNSEEN)
            view.deck -= seen
            if zone < SHRINE_OF:
                own.hand += seen
                own.held += 1
            elif zone < FIELD:
                add_to_shrine(own, card)
                own.face_down += card == UNSEEN
            elif zone < GRAVE:
                own.field += seen
            else:
                to_grave(view, seen)
    open_view(view)
    return SOUND


@inline
def _player_fault(setup: Setup, seat: int) -> int:
    if setup.sizes[HAND + seat] > HAND_LIMIT:
        return HAND_TOO_LARGE
    tokens = 0
    for index in range(setup.sizes[FIELD + seat] - 1, -1, -1):  # the Ace comes last
        card = int(setup.cards[FIELD + seat, index])
        if not may_join(tokens) & one(card):
            return ACE_WITHOUT_TRIAD if card >> 1 == ACE and not tokens & ACES else BAD_TOKEN
        tokens += one(card)
    height, face_down = setup.sizes[SHRINE_OF + seat], 0
    if height > shrine_limit(tokens):
        return SHRINE_TOO_TALL
    for index in range(height):
        if setup.cards[SHRINE_OF + seat, index] == UNSEEN:
            if index != face_down or index == FIRST_FACE_DOWN or index == height - 1:
                return BAD_FACE_DOWN
            face_down += 1
    return SOUND


@inline
def _pack_fault(setup: Setup) -> int:
    if not setup.sizes[SHRINE_OF] and not setup.sizes[SHRINE_OF + 1]:
        return NO_SHRINES
    seen, count, joker_may_be_buried = 0, 0, False
    for zone in range(GRAVE + 1):
        count += setup.sizes[zone]
        for index in range(setup.sizes[zone]):
            card = int(setup.cards[zone, index])
            if card == UNSEEN:
                joker_may_be_buried |= zone >= SHRINE_OF and setup.rules.balance != 0
            elif copies(seen, card) == 2:
                return THIRD_COPY + FAULT_KINDS * card
            else:
                seen += one(card)
    return TOO_MANY_CARDS if count > 2 * KINDS + joker_may_be_buried else SOUND
