"""The moves at the root.

Moves differ by less than the noise of a rollout, so they are only ever compared in pairs: each
against the leader, in the same world with the same chance. The net's opinion counts as a number of
such comparisons, made in advance.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import highest_bit
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.search.net.tally import (
    TALLY,
    Prospect,
    difference,
    error_of,
    keep_prospect,
    open_tally,
    prospect_in,
)

CANDIDATE = np.dtype([("move", "i8"), ("gap", TALLY)])  # the gap is its Prospect less the leader's
Candidate: TypeAlias = Any
Candidates: TypeAlias = Any  # an array

# A gap's upper bound in standard errors, and how much that grows each time that the visits double.
_BOUND, _BOUND_GROWTH = 1.5, 0.1


@inline
def open_candidate(
    candidate: Candidate, move: Move, own: Prospect, leaders: Prospect, trust: float
) -> None:
    """From the net's opinions of it and of the leader, which are worth `trust` comparisons."""
    candidate.move = move
    open_tally(candidate.gap, difference(own, leaders), trust, (own[1] + leaders[1]) / 2)


@inline
def hope(candidate: Candidate, visits: int) -> float:
    """How much a move may gain over the leader. The bound widens slowly, so none is lost."""
    bound = _BOUND + _BOUND_GROWTH * highest_bit(visits + 1)
    return float(candidate.gap.mean.worth + bound * error_of(candidate.gap))


@routine
def chief_rival(candidates: Candidates, leader: int, visits: int) -> int:
    """The move with most to gain; or if none has anything, the least surely beaten."""
    chosen, most = leader, -math.inf
    for index in range(len(candidates)):
        promise = hope(candidates[index], visits)
        if promise <= 0:
            promise = candidates[index].gap.mean.worth / error_of(candidates[index].gap)
        if index != leader and promise > most:
            chosen, most = index, promise
    return chosen


@routine
def elect(candidates: Candidates, leader: int) -> int:
    """Returns the best move, and restates the gaps against it if it is a new leader."""
    best = leader
    for index in range(len(candidates)):
        if candidates[index].gap.mean.worth > candidates[best].gap.mean.worth:
            best = index
    if best != leader:
        old, new = candidates[leader].gap, candidates[best].gap
        lead = prospect_in(new.mean)
        old.weight, old.squares, old.samples = new.weight, new.squares, new.samples
        for index in range(len(candidates)):
            gap = candidates[index].gap
            keep_prospect(gap.mean, difference(prospect_in(gap.mean), lead))
            gap.weight = min(gap.weight, new.weight)  # it now rests on the lead too
    return best
