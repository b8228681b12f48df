"""Chance: which cards can come, and what follows when one does."""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.balance import end_deck_search, match_hand, match_shrine
from shrine_ai._kernels.core.cards import JOKER, NO_CARD, UNSEEN, Card, Cards, of_rank, one, pick
from shrine_ai._kernels.core.events import ASIDE, DECK, HAND, SHRINE_OF, note
from shrine_ai._kernels.core.rng import Rng
from shrine_ai._kernels.core.state import (
    ACTION,
    DRAW_CARD,
    HEAL_CARD,
    MATCH_DRAW,
    OVER,
    REPLACE_JOKER,
    SEARCH_DECK,
    STEAL_CARD,
    STEAL_DISCARD,
    TURN_UP,
    State,
    is_decision,
    player,
)
from shrine_ai._kernels.core.turns import end_round, wait_for_deck
from shrine_ai._kernels.core.zones import add_to_shrine, give_openly, lift_shrine_top, spend


@inline
def chance_pool(world: State) -> Cards:
    """The cards among which the chance step that is due picks one, each equally likely."""
    if world.phase < TURN_UP:
        return int(world.deck)
    if world.phase < STEAL_CARD:
        return int(player(world, world.mover).buried)
    if world.phase == STEAL_CARD:
        return int(player(world, world.mover ^ 1).hand)
    return int(world.deck & of_rank(world.sought))


@inline
def is_private(phase: int, card: Card) -> bool:
    """Whether only the mover sees this outcome of a chance step."""
    return phase <= MATCH_DRAW and card != JOKER


@inline
def seen_by(state: State, seat: int, card: Card) -> Card:
    """An outcome of the chance step that is due, as a player sees it."""
    return UNSEEN if is_private(state.phase, card) and seat != state.mover else card


@routine
def run_chance(world: State, rng: Rng) -> bool:
    """Lets chance run until a player decides. False if the game is over instead."""
    while not is_decision(world):
        if world.phase == OVER:
            return False
        pool = chance_pool(world)
        happen(world, pick(pool, rng) if pool else NO_CARD)
    return True


@routine
def happen(state: State, card: Card) -> None:
    """Applies an outcome from `chance_pool`; or NO_CARD if that is empty; or an UNSEEN draw."""
    phase, seat = state.phase, state.mover
    if phase <= MATCH_DRAW:
        draw_card(state, card)
    elif phase == STEAL_CARD:
        steal_card(state, card)
    elif phase == SEARCH_DECK:
        if card != NO_CARD:
            state.deck -= one(card)
            state.deck_size -= 1
        end_deck_search(state, seat, card)
    else:
        _place_on_shrine(state, card)


@inline
def draw_card(state: State, card: Card) -> None:
    seat = state.mover
    drawn = 0 if card == UNSEEN else one(card)
    state.deck -= drawn
    state.deck_size -= 1
    note(state, one(card), DECK, ASIDE if card == JOKER else HAND + seat)
    if card == JOKER:
        state.joker = 0
        match_hand(state, seat ^ 1)
        return
    player(state, seat).hand += drawn
    player(state, seat).held += 1
    if state.phase == DRAW_CARD:
        state.phase = ACTION
    else:
        match_hand(state, seat)


@inline
def steal_card(state: State, card: Card) -> None:
    note(state, one(card), HAND + (state.mover ^ 1), HAND + state.mover)
    spend(player(state, state.mover ^ 1), one(card))
    give_openly(player(state, state.mover), one(card))
    state.phase = STEAL_DISCARD


@inline
def _place_on_shrine(state: State, card: Card) -> None:
    phase, seat = state.phase, state.mover
    own = player(state, seat)
    if phase < TURN_UP:
        note(state, one(card), DECK, ASIDE if card == JOKER else SHRINE_OF + seat)
        state.deck -= one(card)
        state.deck_size -= 1
    else:
        note(state, one(card), SHRINE_OF + seat, SHRINE_OF + seat)
        note(state, one(card) * (card == JOKER), SHRINE_OF + seat, ASIDE)
        lift_shrine_top(own)
        own.buried -= one(card)
        own.face_down -= 1
    if card == JOKER:
        state.joker = 0
        wait_for_deck(state, REPLACE_JOKER, seat)
        return
    add_to_shrine(own, card)
    if phase == HEAL_CARD or phase == TURN_UP:
        end_round(state)
    elif phase == REPLACE_JOKER:
        match_hand(state, seat ^ 1)
    else:
        match_shrine(state, seat)
