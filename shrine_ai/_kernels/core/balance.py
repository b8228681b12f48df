"""Balance: the player in `seat` matches the model. Each step runs until it needs a move or card."""

from shrine_ai._jit.decorators import routine
from shrine_ai._kernels.core.cards import (
    ACE,
    KING,
    NO_CARD,
    THE_JOKER,
    Card,
    joined,
    of_rank,
    one,
)
from shrine_ai._kernels.core.events import ASIDE, DECK, FIELD, GRAVE, note
from shrine_ai._kernels.core.state import (
    BALANCE_RECYCLE,
    HAND_LIMIT,
    IN_DECK,
    MATCH_ADD,
    MATCH_DISCARD,
    MATCH_DRAW,
    MATCH_TURN_UP,
    SEARCH_DECK,
    State,
    has_triad,
    open_slots,
    player,
    token_ranks,
)
from shrine_ai._kernels.core.turns import end_turn, wait_for, wait_for_deck
from shrine_ai._kernels.core.zones import (
    cut_to_five,
    lift_from_grave,
    lose_shrine_top,
    remove_tokens,
    shuffle_in_grave,
)

_ACE_STEP = 4  # tokens are fetched in the order K, Q, J, A: steps 1 to 4


@routine
def match_hand(state: State, seat: int) -> None:
    held, goal = player(state, seat).held, min(player(state, seat ^ 1).held, HAND_LIMIT)
    if held < goal:
        wait_for_deck(state, MATCH_DRAW, seat)
    elif held > goal:
        wait_for(state, MATCH_DISCARD, seat)
    else:
        match_shrine(state, seat)


@routine
def match_shrine(state: State, seat: int) -> None:
    own, model = player(state, seat), player(state, seat ^ 1)
    if own.height < model.height:
        wait_for_deck(state, MATCH_ADD, seat)
        return
    while own.height > model.height:
        lose_shrine_top(state, seat)
        if own.height == own.face_down:
            wait_for(state, MATCH_TURN_UP, seat)
            return
    remove_tokens(state, seat, ~token_ranks(model))
    _match_tokens(state, seat, KING)


@routine
def end_deck_search(state: State, seat: int, found: Card) -> None:
    if found != NO_CARD:
        note(state, one(found), DECK, FIELD + seat)
        player(state, seat).field += one(found)
    _match_tokens(state, seat, (_ACE_STEP if state.sought == ACE else state.sought) + 1)


@routine
def _match_tokens(state: State, seat: int, first_step: int) -> None:
    own, model = player(state, seat), player(state, seat ^ 1)
    for step in range(first_step, _ACE_STEP + 1):
        rank = step % _ACE_STEP
        if model.field & open_slots(own) & of_rank(rank):
            card = lift_from_grave(state, of_rank(rank))
            if card == NO_CARD:
                state.sought = rank
                wait_for(state, SEARCH_DECK, seat)
                return
            note(state, one(card), GRAVE, FIELD + seat)
            own.field += one(card)
    if not has_triad(own):
        cut_to_five(state, seat)

    state.stock = joined(state.stock, state.grave)
    for each in range(2):
        state.recall[each].drawable = joined(state.recall[each].drawable, state.grave)
    shuffle_in_grave(state)
    if state.rules.balance == BALANCE_RECYCLE:
        note(state, THE_JOKER, ASIDE, DECK)
        state.deck += THE_JOKER
        state.deck_size += 1
        state.joker = IN_DECK
    end_turn(state)
