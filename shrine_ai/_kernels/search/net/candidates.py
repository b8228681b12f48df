"""What is known of the moves at one of the searcher's decisions.

Moves differ by less than the noise of a rollout, so they are only ever compared in pairs: each
challenger against the leader, in the same world with the same chance. The net's opinion
counts as a number of such comparisons, made in advance.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import highest_bit
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.nets.policy import Judge

CANDIDATE = np.dtype(
    [
        ("move", "i8"),
        ("gap", "f8"),  # its worth less the leader's; 0 for the leader, else 0 or less
        ("points_gap", "f8"),  # the same in expected points, which are reported but decide nothing
        ("turns_gap", "f8"),
        ("weight", "f8"),  # how many comparisons the gap rests on
        ("squares", "f8"),  # the sum of their squared deviations
        ("trials", "i8"),  # real comparisons
    ]
)
Candidate: TypeAlias = Any
Candidates: TypeAlias = Any  # an array of them
Prospect: TypeAlias = tuple[float, float, float]  # worth, expected points, and turns left

# A comparison's spread at even chances, until some have been seen, and what that guess weighs.
_SPREAD, _SPREAD_WEIGHT = 0.12, 6
# A gap's upper bound in standard errors, and how much that grows each time that the sweeps double.
_BOUND, _BOUND_GROWTH = 1.5, 0.1


@inline
def prospect_of(judge: Judge, index: int) -> Prospect:
    return judge.worth[index], judge.points[index], judge.turns[index]


@inline
def gaps_between(own: Prospect, other: Prospect) -> Prospect:
    return own[0] - other[0], own[1] - other[1], own[2] - other[2]


@routine
def open_candidate(
    candidate: Candidate, move: Move, own: Prospect, leaders: Prospect, trust: float
) -> None:
    candidate.move, candidate.weight, candidate.trials = move, trust, 0
    candidate.gap, candidate.points_gap, candidate.turns_gap = gaps_between(own, leaders)
    middle = (own[1] + leaders[1]) / 2
    candidate.squares = _SPREAD_WEIGHT * _SPREAD * _SPREAD * max(4 * middle * (1 - middle), 0.01)


@inline
def spread_of(candidate: Candidate) -> float:
    """The standard deviation of one comparison."""
    return math.sqrt(candidate.squares / (_SPREAD_WEIGHT + candidate.trials))


@inline
def gap_error(candidate: Candidate) -> float:
    return math.sqrt(candidate.squares / ((_SPREAD_WEIGHT + candidate.trials) * candidate.weight))


@inline
def hope(candidate: Candidate, sweeps: int) -> float:
    """How much a move may gain over the leader. The bound widens slowly, so none is lost."""
    bound = _BOUND + _BOUND_GROWTH * highest_bit(sweeps + 1)
    return float(candidate.gap + bound * gap_error(candidate))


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


@routine
def compare(candidate: Candidate, gaps: Prospect) -> None:
    """Adds the result of one comparison with the leader."""
    surprise = gaps[0] - candidate.gap
    candidate.trials += 1
    candidate.weight += 1
    candidate.gap += surprise / candidate.weight
    candidate.points_gap += (gaps[1] - candidate.points_gap) / candidate.weight
    candidate.turns_gap += (gaps[2] - candidate.turns_gap) / candidate.weight
    candidate.squares += surprise * surprise


@routine
def elect(candidates: Candidates, start: int, stop: int, leader: int) -> int:
    """Returns the best move, and restates the gaps against it if it is a new leader."""
    best = leader
    for index in range(start, stop):
        if candidates[index].gap > candidates[best].gap:
            best = index
    if best != leader:
        old, new = candidates[leader], candidates[best]
        lead, points, turns = new.gap, new.points_gap, new.turns_gap
        old.weight, old.squares, old.trials = new.weight, new.squares, new.trials
        for index in range(start, stop):
            candidates[index].gap -= lead
            candidates[index].points_gap -= points
            candidates[index].turns_gap -= turns
            candidates[index].weight = min(candidates[index].weight, new.weight)
    return best
