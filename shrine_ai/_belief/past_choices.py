"""A player's latest choices, each with what was in sight when it was made."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._core.cards import ALL_CARDS, UNSEEN, Cards
from shrine_ai._core.moves import ALLOW, STEAL, TAKE, Move, kind_of
from shrine_ai._core.state import ACTION, COUNTER, START, State, grave_top, player, top_card
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record

# How many choices of each sort are kept, and where each sort begins. The newest comes first.
ACTIONS, DISCARDS, ANSWERS, STARTS = 4, 3, 2, 2
FIRST_ACTION, FIRST_DISCARD = 0, ACTIONS
FIRST_ANSWER, FIRST_START = FIRST_DISCARD + DISCARDS, FIRST_DISCARD + DISCARDS + ANSWERS

CHOICE = np.dtype(
    [
        ("move", "i8"),
        ("answered", "i8"),  # the action under way
        ("known", "i8"),  # Cards: the known part of the hand
        ("surfaced", "i8"),  # as in PAST_CHOICES, at the time
        ("field", "i8"),
        ("other_field", "i8"),
        ("draws", "i8"),  # as in PAST_CHOICES, at the time
        ("made", "i8"),  # 0 while the entry is empty
        ("top", "i8"),
        ("target", "i8"),
        ("grave_top", "i8"),
    ]
)
PAST_CHOICES = np.dtype(
    [
        ("choices", CHOICE, (FIRST_START + STARTS,)),
        ("surfaced", "i8"),  # the sum, modulo 2^52, of all Cards that have come out of a `?`
        ("noted", "i8"),  # choices
        ("draws", "i8"),  # unseen ones
        ("sifting", "i8"),  # recent discards, 256 each, fading with every draw
    ]
)
PastChoices: TypeAlias = Any
Choice: TypeAlias = Any


@inline
def forget(past: PastChoices) -> None:
    past.surfaced = past.noted = past.draws = past.sifting = 0
    for index in range(FIRST_START + STARTS):
        past.choices[index].made = False


@routine
def note_move(past: PastChoices, view: State, move: Move) -> None:
    """Called before the move is played, and before its cards are revealed."""
    if view.phase == START:
        newest, kept = FIRST_START, STARTS
    elif view.phase == ACTION:
        newest, kept = FIRST_ACTION, ACTIONS
    elif view.phase > COUNTER:
        newest, kept = FIRST_DISCARD, DISCARDS
        past.sifting += 256
    elif kind_of(move) != ALLOW or not TAKE <= kind_of(view.action) <= STEAL:
        newest, kept = FIRST_ANSWER, ANSWERS
    else:
        return  # nearly every hand allows these
    for index in range(newest + kept - 1, newest, -1):
        copy_record(past.choices[index], past.choices[index - 1])
    past.noted += 1
    own, other = player(view, view.mover), player(view, view.mover ^ 1)
    choice = past.choices[newest]
    choice.made, choice.move, choice.answered = True, move, view.action
    choice.known, choice.surfaced, choice.draws = own.hand, past.surfaced, past.draws
    choice.field, choice.other_field = own.field, other.field
    choice.top, choice.target = top_card(own), top_card(other)
    choice.grave_top = grave_top(view) if view.grave else UNSEEN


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
