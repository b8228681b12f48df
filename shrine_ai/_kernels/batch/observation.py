"""An observation: one player's view and the move that they are building, as a row of bytes.

Users' trained policies depend on every byte: a change needs a new LAYOUT_VERSION.
"""

from itertools import takewhile
from typing import Any

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._jit.simd import store_bit_pairs, store_bits
from shrine_ai._kernels.batch.actions import OPENERS, Draft, opener_of
from shrine_ai._kernels.belief.recall import drawable
from shrine_ai._kernels.core.cards import KINDS, Cards, one
from shrine_ai._kernels.core.state import (
    COUNTER,
    DRAW_CARD,
    FIRST_FACE_DOWN,
    OVER,
    REPLY,
    STATE,
    TRIAD_SHRINE_LIMIT,
    Player,
    State,
    grave_top,
    player,
    turn_owner,
)
from shrine_ai._kernels.core.views import hide_from

LAYOUT_VERSION = 1

_TOKENS = 8  # the first cards in card order
_LARGEST_HAND = 10  # seven, two rounds of drawing, and a stolen card
_MOST_TURNS = 255

# Each part's name, length and highest value.
_SIDE_PARTS = (
    ("hand", KINDS, 2),
    ("top", KINDS, 1),
    ("second", KINDS, 1),
    ("deeper", KINDS, 2),
    ("field", _TOKENS, 1),
    ("hand_size", 1, _LARGEST_HAND),
    ("shrine_size", 1, TRIAD_SHRINE_LIMIT),
    ("face_down", 1, FIRST_FACE_DOWN),
)
_COMMON_PARTS = (
    ("shown", KINDS, 2),
    ("grave", KINDS, 2),
    ("grave_top", KINDS, 1),
    ("table", KINDS, 2),
    ("unseen", KINDS, 2),
    ("drawable", KINDS, 2),
    ("phase", DRAW_CARD, 1),
    ("pending", OPENERS, 1),
    ("opener", OPENERS, 1),
    ("played", KINDS, 2),
    ("paid", KINDS, 2),
    ("deck_size", 1, 2 * KINDS),
    ("turns_left", 1, _MOST_TURNS),
    ("own_turn", 1, 1),
    ("second_round", 1, 1),
    ("powers_spent", 3, 1),
    ("joker", 2, 1),
    ("rules", 4, 1),
)
_PARTS = (
    *((f"own_{name}", length, high) for name, length, high in _SIDE_PARTS),
    *((f"other_{name}", length, high) for name, length, high in _SIDE_PARTS),
    *_COMMON_PARTS,
)


def _fields(parts: tuple[tuple[str, int, int], ...]) -> list[Any]:
    return [(name, "u1", (length,) if length > 1 else ()) for name, length, _ in parts]


OBSERVATION = np.dtype([("sides", _fields(_SIDE_PARTS), (2,)), *_fields(_COMMON_PARTS)])

_ends = np.cumsum([length for _, length, _ in _PARTS]).tolist()
OBSERVATION_PARTS = {
    name: slice(end - length, end) for (name, length, _), end in zip(_PARTS, _ends, strict=True)
}
OBSERVATION_HIGH = np.array([high for _, length, high in _PARTS for _ in range(length)], np.uint8)
OBSERVATION_HIGH.flags.writeable = False

# The graveyard's layers are most of a state, so this view goes without them.
_HEAD = takewhile(lambda name: name != "layers", STATE.names or ())
_new_view = stack_record(np.dtype([(name, STATE[name]) for name in (*_HEAD, "recall")]))


@routine
def observe(out: Any, state: State, seat: int, draft: Draft) -> None:
    """`draft` must be this player's. Only the graveyard's top is read before cards are hidden."""
    view = _new_view()
    copy_record(view, state)  # as much as fits, which is right for all but `recall`
    for each in range(2):
        copy_record(view.recall[each], state.recall[each])
    hide_from(view, seat)
    _describe_view(out, view, seat)
    store_bit_pairs(one(grave_top(state)) if state.grave else 0, out.grave_top)
    store_bits(draft.opener, out.opener)
    store_bit_pairs(draft.played, out.played)
    store_bit_pairs(draft.paid, out.paid)


@inline
def _describe_view(out: Any, view: State, seat: int) -> None:
    _describe_side(out.sides[0], player(view, seat))
    _describe_side(out.sides[1], player(view, seat ^ 1))
    store_bit_pairs(player(view, seat).shown, out.shown)
    store_bit_pairs(view.grave, out.grave)
    store_bit_pairs(view.table, out.table)
    store_bit_pairs(view.deck, out.unseen)
    store_bit_pairs(drawable(view, seat), out.drawable)
    store_bits(1 << view.phase, out.phase)
    is_pending = (view.phase == REPLY) | (view.phase == COUNTER)
    store_bits(is_pending << opener_of(view.action), out.pending)
    out.deck_size = view.deck_size
    out.turns_left = min(max(view.rules.turn_limit + 1 - view.turn, 0), _MOST_TURNS)
    out.own_turn = (turn_owner(view) == seat) & (view.phase != OVER)
    out.second_round = view.second_round
    store_bits(view.spent >> 1, out.powers_spent)
    store_bits(view.joker, out.joker)
    rules = view.rules
    store_bits(rules.heal_sum | rules.fizzle_three << 1 | rules.balance << 2, out.rules)


@inline
def _describe_side(out: Any, owner: Player) -> None:
    store_bit_pairs(owner.hand, out.hand)
    store_bit_pairs(_shrine_card(owner, 0), out.top)
    store_bit_pairs(_shrine_card(owner, 1), out.second)
    deeper = 0
    for depth in range(2, TRIAD_SHRINE_LIMIT):
        deeper += _shrine_card(owner, depth)
    store_bit_pairs(deeper, out.deeper)
    store_bit_pairs(owner.field, out.field)
    out.hand_size, out.shrine_size, out.face_down = owner.held, owner.height, owner.face_down


@inline
def _shrine_card(owner: Player, depth: int) -> Cards:
    """Nothing if there is none so far below the top, or it is face down."""
    is_face_up = depth < owner.height - owner.face_down
    return int(one(owner.shrine >> 8 * depth & 31) * is_face_up)
