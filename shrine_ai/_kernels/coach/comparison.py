"""Comparing two moves, from the mover's view alone, a slice at a time."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import clear_record, stack_record
from shrine_ai._kernels.coach.differences import NO_COUNT, add_oddness, gain_in
from shrine_ai._kernels.coach.futures import (
    FUTURES,
    NO_ANSWER,
    WORLDS,
    Future,
    open_futures,
    play_world,
)
from shrine_ai._kernels.coach.reasons import REASONS, find_reasons, list_reasons
from shrine_ai._kernels.core.items import is_chance
from shrine_ai._kernels.core.moves import MOVE_LIST, Move
from shrine_ai._kernels.engine.orders import LIMITS, add_move, list_choices, reset_limits
from shrine_ai._kernels.engine.searches import NEEDS_A_VIEW
from shrine_ai._kernels.game.game import Game
from shrine_ai._kernels.game.tables import put_table
from shrine_ai._kernels.game.templates import BAD_SEARCH, REFUSED, refuse
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma
from shrine_ai._kernels.words.reader import Reader
from shrine_ai._kernels.words.steps import list_step
from shrine_ai._kernels.words.story import follow, new_walk, start_walk

COMPARISON = np.dtype(
    [
        ("futures", FUTURES),
        ("first_item", "i8"),  # the length of the view's history
        ("reasons", REASONS),
        ("typical", "i8"),  # the world of the lines
    ]
)
Comparison: TypeAlias = Any

_WORLDS_A_SLICE = 8
_UNLIKE = 1e6  # added to the oddness of a world that does not show what is told

_new_limits, _new_move_list = stack_record(LIMITS), stack_record(MOVE_LIST)
_new_scores = stack_record(np.dtype([("oddness", "f8", (WORLDS,))]))


@compact
def begin_comparison(
    out: Text, comparison: Comparison, view: Game, move: Move, better: Move
) -> int:
    """It needs the view no longer, and takes the caller's word that `better` is better."""
    limits = _new_limits()
    reset_limits(limits)
    add_move(limits, move)
    add_move(limits, better)
    if view.is_dealt:
        return refuse(out, BAD_SEARCH, NEEDS_A_VIEW)
    if list_choices(out, view, limits, _new_move_list()) == REFUSED:
        return REFUSED
    open_futures(comparison.futures, view.knowledge, move, better)
    clear_record(comparison.reasons)
    comparison.first_item, comparison.typical = view.history.count, 0
    return 0


@compact
def step_comparison(comparison: Comparison, nets: Nets) -> float:
    """Works for about a millisecond, and returns the share that is done."""
    futures = comparison.futures
    for _ in range(min(_WORLDS_A_SLICE, WORLDS - futures.sampler.taken)):
        play_world(futures, nets)
    if futures.sampler.taken == WORLDS:
        find_reasons(comparison.reasons, futures)
        comparison.typical = _typical_world(comparison)
    return float(futures.sampler.taken / WORLDS)


@compact
def put_comparison(out: Text, reader: Reader, comparison: Comparison) -> None:
    """Once it is done."""
    put(out, "{")
    list_reasons(out, reader, comparison.reasons, comparison.futures.knowledge["view"], True)
    for which in range(2):
        put(out, ',"better_line":[' if which else ',"line":[')
        _list_line(out, reader, comparison, comparison.futures.after[which, comparison.typical])
        put(out, "]")
    put(out, "}")


@compact
def list_comparison(out: Text, reader: Reader, comparison: Comparison) -> None:
    """Only its `reasons`, as a member of an object: that is how a search's line has them."""
    list_reasons(out, reader, comparison.reasons, comparison.futures.knowledge["view"], False)


@compact
def _typical_world(comparison: Comparison) -> int:
    """One that shows the difference and the answer that are told of, and is else ordinary."""
    futures, reasons, scores, typical = comparison.futures, comparison.reasons, _new_scores(), 0
    clear_record(scores)
    add_oddness(futures, scores)
    for world in range(WORLDS):
        if reasons.told != NO_COUNT and gain_in(futures, reasons.told, world) <= 0:
            scores.oddness[world] += 2 * _UNLIKE
        if reasons.answer not in (NO_ANSWER, futures.after[0, world].answer):
            scores.oddness[world] += _UNLIKE
        typical = world if scores.oddness[world] < scores.oddness[typical] else typical
    return typical


@compact
def _list_line(out: Text, reader: Reader, comparison: Comparison, future: Future) -> None:
    walk = new_walk()
    start_walk(walk, comparison.futures.knowledge["view"])
    walk.next_item = comparison.first_item
    for index in range(future.length):
        follow(walk, future.line[index])
        if index + 1 == future.length or not is_chance(future.line[index + 1]):
            put_comma(out)
            put(out, "{")
            list_step(out, reader, walk)
            put(out, ',"table":')
            put_table(out, walk.table)
            put(out, "}")
