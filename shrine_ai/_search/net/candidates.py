"""What is known of the moves at one of the searcher's decisions.

Moves differ by less than the noise of a rollout, so they are only ever compared in pairs: each
challenger against the leader, in the same world with the same luck. The net's opinion counts as
a number of such comparisons, made in advance.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._core.moves import Move
from shrine_ai._jit.bits import highest_bit
from shrine_ai._jit.decorators import inline, routine

EDGE = np.dtype(
    [
        ("move", "i8"),
        ("gap", "f8"),  # its expected points less the leader's; 0 for the leader, else 0 or less
        ("weight", "f8"),  # how many comparisons the gap rests on
        ("squares", "f8"),  # the sum of their squared deviations
        ("trials", "i8"),  # real comparisons
    ]
)
Edge: TypeAlias = Any
Edges: TypeAlias = Any  # an array of them

# A comparison's spread at even chances, until some have been seen, and what that guess weighs.
_SPREAD, _SPREAD_WEIGHT = 0.12, 6


@inline
def open_edge(edge: Edge, move: Move, points: float, best: float, trust: float) -> None:
    edge.move, edge.gap, edge.weight, edge.trials = move, points - best, trust, 0
    middle = (points + best) / 2
    edge.squares = _SPREAD_WEIGHT * _SPREAD * _SPREAD * max(4 * middle * (1 - middle), 0.01)


@inline
def gap_error(edge: Edge) -> float:
    return math.sqrt(edge.squares / ((_SPREAD_WEIGHT + edge.trials) * edge.weight))


@inline
def hope(edge: Edge, rounds: int) -> float:
    """How much a move may gain over the leader. The bound widens slowly, so none is lost."""
    return float(edge.gap + (1.5 + 0.1 * highest_bit(rounds + 1)) * gap_error(edge))


@routine
def best_challenger(edges: Edges, start: int, stop: int, leader: int, rounds: int) -> int:
    """The move with most to gain; or if none has anything, the least surely beaten."""
    chosen, most = leader, -math.inf
    for index in range(start, stop):
        promise = hope(edges[index], rounds)
        if promise <= 0:
            promise = edges[index].gap / gap_error(edges[index])
        if index != leader and promise > most:
            chosen, most = index, promise
    return chosen


@inline
def compare(edge: Edge, difference: float) -> None:
    """Adds the result of one comparison with the leader."""
    surprise = difference - edge.gap
    edge.trials += 1
    edge.weight += 1
    edge.gap += surprise / edge.weight
    edge.squares += surprise * surprise


@routine
def elect(edges: Edges, start: int, stop: int, leader: int) -> int:
    """Returns the best move, and restates the gaps against it if it is a new leader."""
    best = leader
    for index in range(start, stop):
        if edges[index].gap > edges[best].gap:
            best = index
    if best != leader:
        old, new, lead = edges[leader], edges[best], edges[best].gap
        old.weight, old.squares, old.trials = new.weight, new.squares, new.trials
        for index in range(start, stop):
            edges[index].gap -= lead
            edges[index].weight = min(edges[index].weight, new.weight)
    return best
