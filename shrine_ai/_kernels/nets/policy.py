"""The net as a player: it values what the mover would see just after each move."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._jit.simd import load, store
from shrine_ai._kernels.core.cards import JACK, first
from shrine_ai._kernels.core.movegen import generate, may_block_or_parry
from shrine_ai._kernels.core.moves import (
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
    cards_of,
    encode,
    is_attack,
    is_dagger,
    kind_of,
)
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.state import (
    COUNTER,
    OVER,
    REPLY,
    STATE,
    State,
    can_fizzle,
    final_points,
    player,
    top_card,
)
from shrine_ai._kernels.core.views import hide_from, reveal
from shrine_ai._kernels.nets.net import (
    ACCUMULATOR,
    SLOTS,
    Network,
    chance_from,
    evaluate,
    turns_from,
    worth_of,
)
from shrine_ai._kernels.nets.value_inputs import describe

UNSURE = -1.0  # stands in for points that the net has yet to give
_MOST_LOG_ODDS = 29.0  # so that no opinion passes for a sure result

_FIELDS = [
    ("accumulator", ACCUMULATOR),
    ("inputs", [("slots", "u1", (SLOTS,))], (MAX_MOVES,)),  # the net's, for each move in `found`
    ("seen", STATE),  # all that this player's choices can depend on
    ("after", STATE),
    ("found", MOVE_LIST),
    # Of each move in `found`: the mover's expected points, the turns left, and their `worth_of`.
    *((name, "f8", (MAX_MOVES,)) for name in ("points", "turns", "worth")),
]
JUDGE = np.dtype([*_FIELDS, ("_padding", "u1", (64 - np.dtype(_FIELDS).itemsize % 64,))])
Judge: TypeAlias = Any

_ACTION_CLASSES = 11

_new_state = stack_record(STATE)


@inline
def look_at(judge: Judge, world: State) -> None:
    """Gives a judge the mover's view of a world. Simulated players see worlds only through this."""
    copy_record(judge.seen, world)
    hide_from(judge.seen, world.mover)


@inline
def choose_move(judge: Judge, net: Network, world: State) -> Move:
    """The move of the net alone."""
    best = 0
    if generate(world, judge.found) > 1:
        look_at(judge, world)
        best = judge_moves(judge, net)
    return int(judge.found.moves[best])


@inline
def judge_moves(judge: Judge, net: Network) -> int:
    """Values every move in `judge.found` from `judge.seen`, and returns the index of the best."""
    return judge_span(judge, net, 0, judge.found.count)


@routine
def judge_span(judge: Judge, net: Network, start: int, stop: int) -> int:
    """`judge_moves` up to `stop`, of which those before `start` have their values.

    Describing all the moves before valuing any lets the processor overlap the work.
    """
    for index in range(start, stop):
        move, slots = judge.found.moves[index], judge.inputs[index].slots
        judge.points[index] = describe_move(judge, move, slots, net.architecture)
    for index in range(start, stop):
        judge.turns[index] = 0.0
        if judge.points[index] == UNSURE:
            store(load(judge.inputs[index].slots), judge.accumulator.slots)
            log_odds, log_turns = evaluate(net, judge.accumulator)
            judge.points[index] = chance_from(min(max(log_odds, -_MOST_LOG_ODDS), _MOST_LOG_ODDS))
            judge.turns[index] = turns_from(log_turns)
        judge.worth[index] = worth_of(net, judge.points[index], judge.turns[index])
    best = 0
    for index in range(1, stop):
        best = index if judge.worth[index] > judge.worth[best] else best
    return best


@inline
def gap_unit(judge: Judge, best: int) -> float:
    """The gap in worth that is as large as 1 in log-odds. In a won game, turns are what differs."""
    return float(judge.points[best] * (1.04 - judge.points[best]) + 1e-30)


@inline
def describe_move(judge: Judge, move: Move, slots: Any, architecture: int) -> float:
    """The mover's points if the move ends the game. Otherwise UNSURE, with the net's input."""
    view, after, seat = judge.seen, judge.after, judge.seen.mover
    pending = look_ahead(view, move, after)
    if after.phase == OVER and not pending:
        return final_points(after, seat)
    describe(slots, after, seat, top_card(player(view, seat ^ 1)) & 1, pending, architecture)
    return UNSURE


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
    may_fizzle = can_fizzle(player(after, after.mover))
    can_counter = after.phase == REPLY and can_fizzle(player(after, view.mover))
    play(after, encode(ALLOW, 0, 0))
    if can_counter and after.phase == OVER and after.winner == view.mover:
        may_fizzle = False
    return pending if stoppable or may_fizzle else 0


@routine
def may_be_stopped(view: State, move: Move) -> bool:
    """Whether, by what the mover can see, the opponent may have an answer that foils a move."""
    seen = _new_state()
    copy_record(seen, view)
    hide_from(seen, view.mover)
    reveal(seen, view.mover, cards_of(move))
    return look_ahead(seen, move, _new_state()) != 0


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
