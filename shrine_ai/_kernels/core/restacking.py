"""The item `top:9b`, for a game with real cards, whose players do not keep to card order."""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.cards import Card, copies, one
from shrine_ai._kernels.core.moves import MOVE_KINDS, encode, kind_of
from shrine_ai._kernels.core.state import State, is_decision
from shrine_ai._kernels.core.zones import lift_from_grave, to_grave

_RESTACK = MOVE_KINDS + 1  # the kind after chance's


@inline
def restack_item(card: Card) -> int:
    return encode(_RESTACK, card, 0)


@inline
def is_restack(item: int) -> bool:
    return kind_of(item) == _RESTACK


@routine
def restack(state: State, card: Card) -> bool:
    """Brings a card to the graveyard's top, if it is there and a player is to decide."""
    if not is_decision(state) or not copies(state.grave, card):
        return False
    lift_from_grave(state, 3 * one(card))
    to_grave(state, one(card))
    return True
