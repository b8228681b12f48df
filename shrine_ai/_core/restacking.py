"""The item `top:9b`, for a game with real cards, whose players do not keep to card order."""

from shrine_ai._core.cards import Card, copies, one
from shrine_ai._core.moves import MOVE_KINDS, encode, kind_of
from shrine_ai._core.state import State, is_decision
from shrine_ai._core.zones import to_grave
from shrine_ai._jit.decorators import inline, routine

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
    index = state.layer_count - 1
    while not copies(state.layers[index], card):
        index -= 1
    state.layers[index] -= one(card)
    state.grave -= one(card)
    if not state.layers[index]:
        state.layer_count -= 1
        for above in range(index, state.layer_count):
            state.layers[above] = state.layers[above + 1]
    to_grave(state, one(card))
    return True
