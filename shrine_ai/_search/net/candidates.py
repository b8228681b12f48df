"""What is known of the moves at one of the searcher's decisions.

Moves differ by less than the noise of a rollout, so they are only ever compared in pairs: each
challenger against the leader, in the same world with the same chance. The net's opinion
counts as a number of such comparisons, made in advance.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._core.moves import Move
from shrine_ai._jit.bits import highest_bit
from shrine_ai._jit.decorators import inline, routine

CANDIDATE = np.dtype(
    [
        ("move", "i8"),
        ("gap", "f8"),  # its expected points less the leader's; 0 for the leader, else 0 or less
        ("weight", "f8"),  # how many comparisons the gap rests on
        ("squares", "f8"),  # the sum of their squared deviations
        ("trials", "i8"),  # real comparisons
    ]
)
Candidate: TypeAlias = Any
Candidates: TypeAlias = Any  # an array of them

# A comparison's spread at even chances, until some have been seen, and what that guess weighs.
_SPREAD, _SPREAD_WEIGHT = 0.12, 6


@inline
def open_candidate(
    candidate: Candidate, move: Move, points: float, best: float, trust: float
) -> None:
    candidate.move, candidate.gap, candidate.weight, candidate.trials = (
        move,
        points - best,
        trust,
        0,
    )
    middle = (points + best) / 2
    candidate.squares = _SPREAD_WEIGHT * _SPREAD * _SPREAD * max(4 * middle * (1 - middle), 0.01)


@inline
def gap_error(candidate: Candidate) -> float:
    return math.sqrt(candidate.squares / ((_SPREAD_WEIGHT + candidate.trials) * candidate.weight))


@inline
def hope(candidate: Candidate, sweeps: int) -> float:
    """How much a move may gain over the leader. The bound widens slowly, so none is lost."""
    return float(candidate.gap + (1.5 + 0.1 * highest_bit(sweeps + 1)) * gap_error(candidate))


@routine
def best_challenger(candidates: Candidates, start: int, stop: int, leader: int, sweeps: int) -> int:
    """The move with most to gain; or if none has anything, the least surely beaten."""
    chosen, most = leader, -math.inf
    for index in range(start, stop):
        promise = hope(candidates[index], sweeps)
        if promise <= 0:
            promise = candidates[index].gap / gap_error(candidates[index])
        if index != leader and promise > most:
            chosen, most = index, promise
    return chosen


@inline
def compare(candidate: Candidate, difference: float) -> None:
    """Adds the result of one comparison with the leader."""
    surprise = difference - candidate.gap
    candidate.trials += 1
    candidate.weight += 1
    candidate.gap += surprise / candidate.weight
    candidate.squares += surprise * surprise


@routine
def elect(candidates: Candidates, start: int, stop: int, leader: int) -> int:
    """Returns the best move, and restates the gaps against it if it is a new leader."""
    best = leader
    for index in range(start, stop):
        if candidates[index].gap > candidates[best].gap:
            best = index
    if best != leader:
        old, new, lead = candidates[leader], candidates[best], candidates[best].gap
        old.weight, old.squares, old.trials = new.weight, new.squares, new.trials
        for index in range(start, stop):
            candidates[index].gap -= lead
            candidates[index].weight = min(candidates[index].weight, new.weight)
    return best
