"""The net as a player: it values what the mover would see just after each move."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._core.bits import copy_record
from shrine_ai._core.cards import ACES, JACK, first
from shrine_ai._core.jit import inline, routine
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import (
    ALLOW,
    HEAL,
    MAX_MOVES,
    MOVE_LIST,
    QUAD,
    RISE_HEAL,
    RISE_TOKEN,
    SHRINE,
    TAKE,
    TOKEN,
    TRIPLET,
    Move,
    argument_of,
    encode,
    is_attack,
    is_dagger,
    kind_of,
)
from shrine_ai._core.play import play
from shrine_ai._core.state import (
    COUNTER,
    DRAWN,
    OVER,
    REPLY,
    STATE,
    State,
    player,
    top_card,
    unknown_cards,
)
from shrine_ai._core.views import hide_from
from shrine_ai._search.features import describe
from shrine_ai._search.net import ACCUMULATOR, Net, evaluate

SURE = 30.0  # the log-odds of a certain win

_FIELDS = [
    ("accumulator", ACCUMULATOR),
    ("seen", STATE),  # all that this player's choices can depend on
    ("after", STATE),
    ("found", MOVE_LIST),
    ("log_odds", "f4", (MAX_MOVES,)),  # of each move in `found`, for the mover
]
JUDGE = np.dtype([*_FIELDS, ("_padding", "u1", (64 - np.dtype(_FIELDS).itemsize % 64,))])
Judge: TypeAlias = Any

_ACTION_CLASSES = 11


@inline
def look_at(judge: Judge, world: State) -> None:
    """Gives a judge the mover's view of a world. Simulated players see worlds only through this."""
    copy_record(judge.seen, world)
    hide_from(judge.seen, world.mover)


@inline
def choose_move(judge: Judge, net: Net, world: State) -> Move:
    """The move of the net alone."""
    best = 0
    if generate(world, judge.found) > 1:
        look_at(judge, world)
        best = judge_moves(judge, net)
    return int(judge.found.moves[best])


@routine
def judge_moves(judge: Judge, net: Net) -> int:
    """Values every move in `judge.found` from `judge.seen`, and returns the index of the best."""
    best = 0
    for index in range(judge.found.count):
        judge.log_odds[index] = judge_move(judge, net, judge.found.moves[index])
        if judge.log_odds[index] > judge.log_odds[best]:
            best = index
    return best


@routine
def judge_move(judge: Judge, net: Net, move: Move) -> float:
    """The mover's log-odds after a move. Leaves the net's input in the accumulator."""
    view, after, seat = judge.seen, judge.after, judge.seen.mover
    pending = look_ahead(view, move, after)
    if after.phase == OVER and not pending:
        return 0.0 if after.winner == DRAWN else SURE if after.winner == seat else -SURE
    swap = top_card(player(view, seat ^ 1)) & 1
    describe(judge.accumulator.slots, after, seat, swap, pending)
    return min(max(evaluate(net, judge.accumulator), 1 - SURE), SURE - 1)


@inline
def look_ahead(view: State, move: Move, after: State) -> int:
    """Sets `after` to the table as it will be if the opponent allows the move.

    Returns 0 if that is certain, and otherwise the class of action that may yet be answered.
    Showing the net a move's effect spares it from learning the rules.
    """
    copy_record(after, view)
    play(after, move)
    if after.phase != REPLY and after.phase != COUNTER:
        return 0
    pending = 1 + _action_class(after) + _ACTION_CLASSES * (after.phase == COUNTER)
    stoppable = may_block_or_parry(after)
    may_fizzle = player(after, after.mover).held >= 3
    can_counter = after.phase == REPLY and player(after, view.mover).held >= 3
    play(after, encode(ALLOW, 0, 0))
    if can_counter and after.phase == OVER and after.winner == view.mover:
        may_fizzle = False
    return pending if stoppable or may_fizzle else 0


@inline
def may_block_or_parry(view: State) -> bool:
    """Whether the player who must reply may have an answer that cannot be countered."""
    if view.phase != REPLY:
        return False
    replier = player(view, view.mover)
    if is_attack(view.action):
        return bool(replier.field)
    aces = (replier.hand | view.deck * (unknown_cards(replier) > 0)) & ACES
    return is_dagger(view.action) and replier.held >= 2 and aces != 0


@inline
def _action_class(state: State) -> int:
    action, kind = state.action, kind_of(state.action)
    if is_attack(action):
        return 0
    if is_dagger(action):
        return 1 if argument_of(action) == SHRINE else 2 if argument_of(action) == JACK else 3
    if kind == TOKEN or kind == RISE_TOKEN:
        return 4 if first(state.table) >> 1 == JACK else 5
    if kind == HEAL or kind == RISE_HEAL:
        return 6
    if kind == TRIPLET or kind == QUAD:
        return 7 + (kind == QUAD)
    return 9 if kind == TAKE else 10
