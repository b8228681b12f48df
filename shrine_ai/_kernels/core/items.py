"""Items: the moves and the outcomes of chance that make up a history, each one 64-bit integer.

An outcome is written as a move of a kind of its own. In a game's history its lowest bits name the
player, 1 or 2, who alone saw it.
"""

from typing import Any, TypeAlias

from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.core.cards import UNSEEN, Card
from shrine_ai._kernels.core.chance import is_private
from shrine_ai._kernels.core.moves import MOVE_KINDS, argument_of, encode, kind_of
from shrine_ai._kernels.core.state import State

Items: TypeAlias = Any  # an array of them

SPECTATOR, ALL_SEEING = 0, 3  # viewers, beside players 1 and 2

_CHANCE = MOVE_KINDS


@inline
def chance_item(card: Card) -> int:
    """The item for an outcome of chance: a card, JOKER, UNSEEN or NO_CARD."""
    return encode(_CHANCE, card, 0)


@inline
def is_chance(item: int) -> bool:
    return kind_of(item) == _CHANCE


@inline
def card_of(item: int) -> Card:
    return argument_of(item)


@inline
def witnessed(state: State, card: Card) -> int:
    """The item that a history keeps for an outcome of the chance step that is due."""
    return int(chance_item(card) + (state.mover + 1) * is_private(state.phase, card))


@inline
def unmarked(item: int) -> int:
    """Without its witness."""
    return chance_item(card_of(item)) if is_chance(item) else item


@inline
def as_seen_by(item: int, player: int) -> int:
    is_hidden = is_chance(item) and item & 3 != 0 and item & 3 != player
    return chance_item(UNSEEN) + (item & 3) if is_hidden else item
