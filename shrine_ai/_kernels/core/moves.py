"""Moves as 64-bit integers.

Bits 0-51 are every card that the move takes from the hand, as `Cards`. Bits 52-58 are an
argument, and bits 59-63 the kind, so that a resurrection is a negative number. The argument is:

- TOKEN: the card that enters the field;
- DAGGER, RISE_DAGGER, BLOCK: the token's rank, or SHRINE;
- RISE_ATTACK: which three cards are the run, as 8 x its first rank + a colour bit for each.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.core.cards import ALL_CARDS, Cards, first, one

Move: TypeAlias = int

# Not actions, so they ask for no reply.
DRAW, PASS, ALLOW, BLOCK, PARRY, FIZZLE, DISCARD = range(7)
# Actions. From TOKEN on they have a cost, and from RISE_ATTACK on they are resurrections.
TAKE, STEAL, ATTACK, HEAL, TRIPLET, QUAD, TOKEN, DAGGER = range(7, 15)
RISE_ATTACK, RISE_DAGGER, RISE_HEAL, RISE_TOKEN = range(15, 19)
MOVE_KINDS = 19

SHRINE = 4  # a dagger's target, beside the four ranks of token

# The true maximum, which benchmarks/most_moves.py finds by trying every hand and table.
MAX_MOVES = 258

WHOLE_HAND = FIZZLE << 59  # stands for a fizzle that gives up the hand, whatever its cards

# One place more, since `add_if` writes before it counts.
MOVE_LIST = np.dtype([("count", "i8"), ("moves", "i8", (MAX_MOVES + 1,))])
MoveList: TypeAlias = Any


@inline
def encode(kind: int, argument: int, cards: Cards) -> Move:
    return ((kind ^ 16) - 16 << 59) + (argument << 52) + cards


@inline
def kind_of(move: Move) -> int:
    return move >> 59 & 31


@inline
def argument_of(move: Move) -> int:
    return move >> 52 & 127


@inline
def cards_of(move: Move) -> Cards:
    return move & ALL_CARDS


@inline
def is_attack(move: Move) -> bool:
    return (1 << ATTACK | 1 << RISE_ATTACK) >> kind_of(move) & 1 != 0


@inline
def is_dagger(move: Move) -> bool:
    return (1 << DAGGER | 1 << RISE_DAGGER) >> kind_of(move) & 1 != 0


@inline
def run_cards(run: int) -> Cards:
    """The three cards that RISE_ATTACK's argument stands for."""
    cards = one(run & 1) + one(2 + (run >> 1 & 1)) + one(4 + (run >> 2 & 1))
    shift = 4 * (run >> 3)
    return (cards << shift | cards >> 52 - shift) & ALL_CARDS


@inline
def cost_of(move: Move) -> Cards:
    """The cards that pay for a move, as opposed to those that it plays."""
    kind, cards = kind_of(move), cards_of(move)
    if kind == TOKEN:
        return cards - one(argument_of(move))
    if kind == DAGGER or kind == PARRY:
        return cards - one(first(cards))
    if kind == RISE_ATTACK:
        return run_cards(argument_of(move))
    return cards if kind > RISE_ATTACK else 0


@inline
def add_if(found: MoveList, move: Move, legal: bool) -> None:
    """Appends without a branch: an illegal move is written, but not counted."""
    count = found.count
    found.moves[np.uint64(count)] = move
    found.count = count + legal
