"""A player's latest choices, each with what was in sight when it was made."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.belief.recall import DISCARD_WEIGHT
from shrine_ai._kernels.core.cards import (
    ALL_CARDS,
    UNSEEN,
    Cards,
    joined,
    pick_group,
    size,
    without,
)
from shrine_ai._kernels.core.moves import ALLOW, STEAL, TAKE, Move, cards_of, kind_of
from shrine_ai._kernels.core.rng import Rng
from shrine_ai._kernels.core.state import (
    ACTION,
    COUNTER,
    START,
    State,
    can_heal,
    grave_top,
    player,
    top_card,
)

# How many choices of each sort are kept, and where each sort begins. The newest comes first.
ACTIONS, DISCARDS, ANSWERS, STARTS = 4, 3, 2, 2
FIRST_ACTION, FIRST_DISCARD = 0, ACTIONS
FIRST_ANSWER, FIRST_START = FIRST_DISCARD + DISCARDS, FIRST_DISCARD + DISCARDS + ANSWERS
KEPT = FIRST_START + STARTS
MOST_DRAWS_SINCE = 7  # an older choice says little about today's hand

CHOICE = np.dtype(
    [
        ("move", "i8"),
        ("answered", "i8"),  # the action under way
        ("known", "i8"),  # Cards: the known part of the hand
        ("surfaced", "i8"),  # as in PAST_CHOICES, at the time
        ("field", "i8"),
        ("other_field", "i8"),
        ("draws", "i8"),  # as in PAST_CHOICES, at the time
        ("made", "i8"),  # its place among the noted choices, from 1; 0 for an empty entry
        ("top", "i8"),
        ("target", "i8"),
        ("grave_top", "i8"),
        ("has_room", "i8"),  # for a heal
    ]
)
PAST_CHOICES = np.dtype(
    [
        ("choices", CHOICE, (KEPT,)),
        ("newest_first", "i8", (KEPT,)),  # the indices of `choices`
        ("surfaced", "i8"),  # the sum, modulo 2^52, of all Cards that have come out of a `?`
        ("noted", "i8"),  # choices
        ("draws", "i8"),  # unseen ones
        ("sifting", "i8"),  # recent discards, fading with every draw
    ]
)
PAST_HANDS = np.dtype([("hands", "i8", (KEPT,))])  # Cards: the whole hand at each choice
PastChoices: TypeAlias = Any
Choice: TypeAlias = Any


@inline
def forget(past: PastChoices) -> None:
    past.surfaced = past.noted = past.draws = past.sifting = 0
    for index in range(KEPT):
        past.choices[index].made, past.newest_first[index] = 0, index


@routine
def note_move(past: PastChoices, view: State, move: Move) -> None:
    """Called before the move is played, and before its cards are revealed."""
    if view.phase == START:
        newest, kept = FIRST_START, STARTS
    elif view.phase == ACTION:
        newest, kept = FIRST_ACTION, ACTIONS
    elif view.phase > COUNTER:
        newest, kept = FIRST_DISCARD, DISCARDS
        past.sifting += DISCARD_WEIGHT
    elif kind_of(move) != ALLOW or not TAKE <= kind_of(view.action) <= STEAL:
        newest, kept = FIRST_ANSWER, ANSWERS
    else:
        return  # nearly every hand allows these
    for index in range(newest + kept - 1, newest, -1):
        copy_record(past.choices[index], past.choices[index - 1])
    past.noted += 1
    own, other = player(view, view.mover), player(view, view.mover ^ 1)
    choice = past.choices[newest]
    choice.made, choice.move, choice.answered = past.noted, move, view.action
    choice.known, choice.surfaced, choice.draws = own.hand, past.surfaced, past.draws
    choice.field, choice.other_field = own.field, other.field
    choice.top, choice.target = top_card(own), top_card(other)
    choice.grave_top = grave_top(view) if view.grave else UNSEEN
    choice.has_room = can_heal(own)

    # Each older choice of this sort has moved down a place, and the oldest has gone.
    coming = newest
    for place in range(KEPT):
        index, past.newest_first[place] = past.newest_first[place], coming
        if index == newest + kept - 1:
            break
        coming = index + (newest <= index < newest + kept)


@inline
def note_surfaced(past: PastChoices, cards: Cards) -> None:
    past.surfaced = past.surfaced + cards & ALL_CARDS


@inline
def note_unseen_draw(past: PastChoices) -> None:
    past.draws += 1
    past.sifting -= past.sifting >> 3


@inline
def hand_at(past: PastChoices, choice: Choice, hidden: Cards) -> Cards:
    """The hand at the time of a choice, plus later unseen draws, if `hidden` is unseen now."""
    return int(choice.known + hidden + past.surfaced - choice.surfaced & ALL_CARDS)


@inline
def guess_past_hands(hands: Any, past: PastChoices, hidden: Cards, rng: Rng) -> None:
    """Fills in a hand for each choice, if `hidden` is unseen now, by walking back through them.

    Each unseen draw is taken back as a random unseen card.
    """
    surfaced, draws = past.surfaced, past.draws
    for place in range(KEPT):
        index = past.newest_first[place]
        choice = past.choices[index]
        if not choice.made or past.draws - choice.draws > MOST_DRAWS_SINCE:
            return
        played = without(cards_of(choice.move), choice.known)  # surely not drawn afterwards
        hidden = joined(hidden, without(surfaced - choice.surfaced & ALL_CARDS, played))
        hidden -= pick_group(hidden, min(draws - choice.draws, size(hidden)), rng)
        hidden = joined(hidden, played)
        hands[index] = joined(hidden, choice.known)
        surfaced, draws = choice.surfaced, choice.draws
