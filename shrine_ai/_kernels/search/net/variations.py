"""The likeliest line after each move at the root, from the moves that its rollouts begin with.

At each depth a few counters keep the commonest moves (Misra and Gries's summary) among the rollouts
that have so far followed the likeliest line.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.search.interface import MAX_PV, Finding

DEPTH = MAX_PV - 1
_COUNTERS = 4
_LEAST_COUNT = 3  # for a move to be told

TRAIL = np.dtype([("length", "i8"), ("moves", "i8", (DEPTH,))])  # of one rollout, after its first
VARIATION = np.dtype(
    [("moves", "i8", (DEPTH, _COUNTERS)), ("counts", "i4", (DEPTH, _COUNTERS))]  # commonest first
)
Trail: TypeAlias = Any
Variation: TypeAlias = Any


@inline
def forget_from(variation: Variation, first: int) -> None:
    for depth in range(first, DEPTH):
        for counter in range(_COUNTERS):
            variation.counts[depth, counter] = 0


@inline
def extend_trail(trail: Trail, move: Move) -> None:
    if trail.length < DEPTH:
        trail.moves[trail.length] = move
        trail.length += 1


@routine
def count_trail(variation: Variation, trail: Trail) -> None:
    moves, counts = variation.moves, variation.counts
    for depth in range(trail.length):
        move, place = trail.moves[depth], 0
        while place < _COUNTERS and counts[depth, place] and moves[depth, place] != move:
            place += 1
        if place == _COUNTERS:
            for counter in range(_COUNTERS):
                counts[depth, counter] -= 1
            return
        count, was_first = counts[depth, place] + 1, place == 0 and counts[depth, 0] > 0
        while place and counts[depth, place - 1] < count:
            moves[depth, place] = moves[depth, place - 1]
            counts[depth, place] = counts[depth, place - 1]
            place -= 1
        moves[depth, place], counts[depth, place] = move, count
        if place:
            return
        if not was_first:
            forget_from(variation, depth + 1)


@inline
def write_pv(line: Finding, variation: Variation) -> None:
    length = 1
    while length < MAX_PV and variation.counts[length - 1, 0] >= _LEAST_COUNT:
        line.pv[length] = variation.moves[length - 1, 0]
        length += 1
    line.length = length
