"""Who or what comes next: rounds, turns and the end of the game."""

from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.core.cards import ACES
from shrine_ai._kernels.core.state import (
    DRAWN,
    HAND_LIMIT,
    IN_DECK,
    LIMIT_DISCARD,
    OVER,
    START,
    State,
    player,
    turn_owner,
)
from shrine_ai._kernels.core.zones import shuffle_in_grave


@inline
def wait_for(state: State, phase: int, seat: int) -> None:
    state.phase = phase
    state.mover = seat


@inline
def wait_for_deck(state: State, phase: int, seat: int) -> None:
    """A card is needed from the deck, which is the moment to refill an empty one."""
    if not state.deck_size:
        state.stock = state.recall[0].drawable = state.recall[1].drawable = state.grave
        state.joker &= ~IN_DECK
        shuffle_in_grave(state)
    wait_for(state, phase, seat)


@inline
def finish(state: State, winner: int) -> None:
    state.phase = OVER
    state.winner = winner


@inline
def start_turn(state: State) -> None:
    seat = turn_owner(state)
    state.second_round = player(state, seat).field & ACES != 0
    state.spent = 0
    wait_for(state, START, seat)
    if state.turn > state.rules.turn_limit:
        finish(state, DRAWN)


@inline
def end_turn(state: State) -> None:
    seat = turn_owner(state)
    if player(state, seat).held > HAND_LIMIT:
        wait_for(state, LIMIT_DISCARD, seat)
    else:
        state.turn += 1
        start_turn(state)


@inline
def end_round(state: State) -> None:
    if state.second_round:
        state.second_round = False
        wait_for(state, START, turn_owner(state))
    else:
        end_turn(state)
