"""Moving cards between hands, shrines, fields, the graveyard and the deck."""

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.cards import (
    ACE,
    ACES,
    NO_CARD,
    Card,
    Cards,
    Rank,
    last,
    of_rank,
    one,
    size,
    without,
)
from shrine_ai._kernels.core.events import DECK, FIELD, GRAVE, SHRINE_OF, TABLE, note
from shrine_ai._kernels.core.state import SHRINE_LIMIT, Player, State, grave_top, player, top_card


@inline
def to_grave(state: State, group: Cards) -> None:
    count = state.layer_count
    state.layers[np.uint64(count)] = group
    state.layer_count = count + (group != 0)
    state.grave += group


@inline
def send_to_grave(state: State, group: Cards, source: int) -> None:
    """`to_grave`, for cards that have just left a zone."""
    note(state, group, source, GRAVE)
    to_grave(state, group)


@inline
def lift_grave_top(state: State) -> Cards:
    """For the table."""
    risen = one(grave_top(state))
    note(state, risen, GRAVE, TABLE)
    top = np.uint64(state.layer_count - 1)
    rest = state.layers[top] - risen
    state.layers[top] = rest
    state.layer_count -= rest == 0
    state.grave -= risen
    return risen


@routine
def lift_from_grave(state: State, mask: Cards) -> Card:
    """Removes the graveyard's topmost card within a mask, if it has one."""
    for index in range(state.layer_count - 1, -1, -1):
        if state.layers[index] & mask:
            card = last(state.layers[index] & mask)
            state.layers[index] -= one(card)
            state.grave -= one(card)
            if not state.layers[index]:
                state.layer_count -= 1
                for above in range(index, state.layer_count):
                    state.layers[above] = state.layers[above + 1]
            return card
    return NO_CARD


@inline
def shuffle_in_grave(state: State) -> None:
    note(state, state.grave, GRAVE, DECK)
    state.deck += state.grave
    state.deck_size += size(state.grave)
    state.grave = 0
    state.layer_count = 0


@inline
def clear_table(state: State) -> None:
    send_to_grave(state, state.table, TABLE)
    state.table = 0


@inline
def give_openly(owner: Player, card: Cards) -> None:
    owner.hand += card
    owner.shown += card
    owner.held += 1


@inline
def spend(owner: Player, group: Cards) -> None:
    owner.hand -= group
    owner.shown = without(owner.shown, group)
    owner.held -= size(group)


@inline
def add_to_shrine(owner: Player, card: Card) -> None:
    owner.shrine = owner.shrine << 8 | card
    owner.height += 1


@inline
def lift_shrine_top(owner: Player) -> Card:
    card = top_card(owner)
    owner.shrine >>= 8
    owner.height -= 1
    return card


@inline
def lose_shrine_top(state: State, seat: int) -> None:
    send_to_grave(state, one(lift_shrine_top(player(state, seat))), SHRINE_OF + seat)


@inline
def cut_to_five(state: State, seat: int) -> None:
    while player(state, seat).height > SHRINE_LIMIT:  # the fifth card is never face down
        lose_shrine_top(state, seat)


@inline
def remove_tokens(state: State, seat: int, mask: Cards) -> None:
    owner = player(state, seat)
    send_to_grave(state, owner.field & mask, FIELD + seat)
    owner.field &= ~mask


@inline
def lose_token(state: State, seat: int, rank: Rank) -> None:
    remove_tokens(state, seat, of_rank(rank))
    if rank != ACE:  # no Triad is left, hence no Ace token and no tall shrine
        remove_tokens(state, seat, ACES)
        cut_to_five(state, seat)
