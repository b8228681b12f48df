"""A prospect: a move, and the table as it will be if the opponent allows it."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.core.cards import BLACK, NO_CARD, Cards, size
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import (
    ATTACK,
    DAGGER,
    DRAW,
    HEAL,
    MOVE_LIST,
    RISE_ATTACK,
    TOKEN,
    Move,
    argument_of,
    kind_of,
)
from shrine_ai._kernels.core.state import (
    ACTION,
    HAND_LIMIT,
    HEAL_CARD,
    PLAYER,
    START,
    TURN_UP,
    State,
    player,
    turn_owner,
)
from shrine_ai._kernels.game.events import new_state
from shrine_ai._kernels.nets.policy import look_ahead, may_be_stopped
from shrine_ai._kernels.words.titles import GOES_ON, LOSS, WIN, ending_for, on_grave

PROSPECT = np.dtype(
    [
        ("move", "i8"),
        ("own", PLAYER),  # counting a card that is drawn or healed with, and none that must go
        ("other", PLAYER),
        ("grave", "i8"),
        ("on_offer", "i8"),  # the Card that the next round can take, or NO_CARD
        ("is_ours_next", "i8"),  # whether that round is the mover's
        ("ending", "i8"),  # for the mover
        ("may_be_stopped", "i8"),
    ]
)
Prospect: TypeAlias = Any

new_prospect = stack_record(PROSPECT)
_new_move_list = stack_record(MOVE_LIST)
_USES = np.array([ATTACK, DAGGER, HEAL, TOKEN])  # of the resurrections


@compact
def foresee(prospect: Prospect, view: State, move: Move) -> None:
    after, seat, own = new_state(), view.mover, prospect.own
    look_ahead(view, move, after)
    copy_record(own, player(after, seat))
    copy_record(prospect.other, player(after, seat ^ 1))
    own.held = min(own.held + (kind_of(move) == DRAW), HAND_LIMIT)
    if after.phase == HEAL_CARD:
        (own if after.mover == seat else prospect.other).height += 1
    is_settled = after.phase in (START, HEAL_CARD, TURN_UP) or kind_of(move) == DRAW
    stays = after.phase == START or after.second_round
    prospect.on_offer = on_grave(after) if is_settled else NO_CARD
    prospect.is_ours_next = (turn_owner(after) == seat) == bool(stays)
    prospect.move, prospect.grave, prospect.ending = move, after.grave, ending_for(after, seat)
    prospect.may_be_stopped = may_be_stopped(view, move)


@compact
def sure_ending(view: State, move: Move) -> int:
    """WIN or LOSS if a legal move ends the game so, whatever the other hand holds; or GOES_ON."""
    prospect = new_prospect()
    foresee(prospect, view, move)
    is_sure = prospect.ending == LOSS or (prospect.ending == WIN and not prospect.may_be_stopped)
    return int(prospect.ending) if is_sure else GOES_ON


@compact
def use_of(move: Move) -> int:
    """Its kind, with a resurrection counted as what it is used for."""
    kind = kind_of(move)
    return int(_USES[kind - RISE_ATTACK]) if kind >= RISE_ATTACK else kind


@compact
def is_same_idea(move: Move, other: Move) -> bool:
    """Whether two moves differ only in the cards that they spend."""
    kind, aim, other_aim = kind_of(move), argument_of(move), argument_of(other)
    is_same_aim = aim >> 1 == other_aim >> 1 if kind == TOKEN else aim == other_aim
    return kind == kind_of(other) and (is_same_aim or kind == RISE_ATTACK)


@compact
def is_payable(hand: Cards, wanted: Cards) -> bool:
    """Whether a hand has one of the wanted cards, and another card of its colour."""
    black, red = hand & BLACK, hand & ~BLACK
    return (black & wanted != 0 and size(black) > 1) or (red & wanted != 0 and size(red) > 1)


@routine
def actions_with(state: State, seat: int, hand: Cards) -> int:
    """A bit for each kind of action that a player would have with that hand, at this table."""
    acting, found, kinds = new_state(), _new_move_list(), 0
    copy_record(acting, state)
    acting.phase, acting.mover, acting.spent = ACTION, seat, 0
    player(acting, seat).hand, player(acting, seat).held = hand, size(hand)
    for index in range(generate(acting, found)):
        kinds |= 1 << kind_of(found.moves[index])
    return kinds
