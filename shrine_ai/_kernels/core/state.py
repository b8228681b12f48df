"""The table as one fixed-size record, and the facts that can be read off it.

A state is either a *world*, in which every card has a place, or a *view*. In a view `hand` holds
only the cards that the reader knows, `buried` is empty, and `deck` holds every unseen card. The
counts (`held`, `face_down`, `deck_size`) are true in both.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import popcount
from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.core.cards import ACE, ACES, COURT, Card, Cards, Rank, last, of_rank, size

HAND_LIMIT = 7
SHRINE_LIMIT = 5
TRIAD_SHRINE_LIMIT = 7
FIRST_HAND = 5
FIRST_FACE_DOWN = SHRINE_LIMIT - 1

# Phases in which a player decides.
START, ACTION, REPLY, COUNTER, STEAL_DISCARD, LIMIT_DISCARD, MATCH_DISCARD = range(7)
# Phases in which chance decides. MATCH marks the steps of Balance.
DRAW_CARD, MATCH_DRAW = 7, 8  # from the deck to a hand
HEAL_CARD, REPLACE_JOKER, MATCH_ADD = 9, 10, 11  # from the deck to a shrine
TURN_UP, MATCH_TURN_UP = 12, 13  # from the face-down cards
STEAL_CARD, SEARCH_DECK = 14, 15
OVER = 16

DRAWN = 2  # a `winner`, beside players 0 and 1
BALANCE_OFF, BALANCE_ONCE, BALANCE_RECYCLE = range(3)
IN_DECK, IN_SHRINE = 1, 2

RULES = np.dtype(
    [("turn_limit", "i4"), ("heal_sum", "i4"), ("fizzle_three", "i4"), ("balance", "i4")]
)

PLAYER = np.dtype(
    [
        ("hand", "i8"),  # Cards
        ("shown", "i8"),  # Cards: those of the hand that both players have seen
        ("field", "i8"),  # Cards
        ("buried", "i8"),  # Cards: the face-down shrine cards, in no order
        ("shrine", "i8"),  # a Card in each byte, the top lowest; UNSEEN where face down
        ("held", "i8"),  # the size of the hand
        ("height", "i8"),  # the size of the shrine
        ("face_down", "i8"),
    ]
)

# What a player remembers. No rule reads it: shuffles set `drawable`, and `belief.recall` the rest.
RECALL = np.dtype(
    [
        ("drawable", "i8"),  # Cards: the `stock`, less what this player takes to have left it
        # What both have noticed of this player: their unseen draws since they last seemed to lack
        # a Jack, an Ace, or an attack on `spared`; and their recent discards.
        *((name, "i4") for name in ("jack_draws", "ace_draws", "attack_draws", "spared")),
        ("sifting", "i8"),
    ]
)
LONG_AGO = 15  # draws

STATE = np.dtype(
    [
        ("players", PLAYER, (2,)),
        ("deck", "i8"),  # Cards
        ("stock", "i8"),  # Cards: all that shuffles have put in the deck since it was last empty
        ("table", "i8"),  # Cards
        ("action", "i8"),  # the Move under way
        ("grave", "i8"),  # Cards: all of the graveyard
        ("rules", RULES),
        ("turn", "i4"),
        ("phase", "i4"),
        ("mover", "i4"),  # the player who decides, or whom chance serves
        ("winner", "i4"),  # a player or DRAWN, once the phase is OVER
        ("second_round", "i4"),  # whether one is still to come this turn
        ("spent", "i4"),  # the powers used this turn, a bit for each rank
        ("joker", "i4"),  # where the Joker may be: IN_DECK, IN_SHRINE, both or neither
        ("sought", "i4"),  # the rank that SEARCH_DECK looks for
        ("deck_size", "i4"),
        ("layer_count", "i4"),
        # The graveyard from the bottom, as the groups that went there together. A group lies in
        # card order, so this fixes the order of every card, and a group is added in one step.
        ("layers", "i8", (52,)),
        ("recall", RECALL, (2,)),
    ]
)

State: TypeAlias = Any
Player: TypeAlias = Any


@inline
def player(state: State, seat: int) -> Player:
    return state.players[seat & 1]  # the mask spares Numba's check for a negative index


@inline
def turn_owner(state: State) -> int:
    return int(~state.turn & 1)


@inline
def is_decision(state: State) -> bool:
    return bool(state.phase < DRAW_CARD)


@inline
def final_points(state: State, seat: int) -> float:
    """What a player has scored in a game that is over."""
    return 0.5 if state.winner == DRAWN else 1.0 if state.winner == seat else 0.0


@inline
def top_card(owner: Player) -> Card:
    return int(owner.shrine & 31)


@inline
def grave_top(state: State) -> Card:
    return last(state.layers[np.uint64(state.layer_count - 1)])


@inline
def unknown_cards(owner: Player) -> int:
    """How many cards of a hand a view shows as `?`."""
    return int(owner.held - size(owner.hand))


@inline
def is_triad(field: Cards) -> bool:
    return popcount(field & COURT) == 3


@inline
def has_triad(owner: Player) -> bool:
    return is_triad(owner.field)


@inline
def shrine_limit(field: Cards) -> int:
    return TRIAD_SHRINE_LIMIT if is_triad(field) else SHRINE_LIMIT


@inline
def can_fizzle(owner: Player) -> bool:
    """Or counter."""
    return bool(owner.held >= 3)


@inline
def has_power(state: State, owner: Player, rank: Rank) -> bool:
    return bool((owner.field & of_rank(rank) != 0) & (state.spent >> rank & 1 == 0))


@inline
def can_heal(owner: Player) -> bool:
    return bool((owner.height < shrine_limit(owner.field)) & (top_card(owner) >> 1 != ACE))


@inline
def token_ranks(owner: Player) -> Cards:
    """A mask of the ranks that a field holds."""
    return ranks_in(owner.field)


@inline
def ranks_in(field: Cards) -> Cards:
    return ((field | field >> 2) & 0x1111) * 15


@inline
def open_slots(owner: Player) -> Cards:
    return may_join(owner.field)


@inline
def may_join(field: Cards) -> Cards:
    """A mask of the cards that may enter a field."""
    return ~ranks_in(field) & (ACES if is_triad(field) else COURT)
