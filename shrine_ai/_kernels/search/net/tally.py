"""What a move promises, and the running mean of noisy samples of that."""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.nets.policy import Judge

# The searcher's worth, expected points and turns left; or the difference between two of these.
PROSPECT = np.dtype([("worth", "f8"), ("points", "f8"), ("turns", "f8")])
Prospect: TypeAlias = tuple[float, float, float]

# A mean of Prospects. It starts from a prior, which counts as some samples taken in advance.
TALLY = np.dtype(
    [
        ("mean", PROSPECT),
        ("weight", "f8"),  # how many samples it rests on, with the prior's
        ("squares", "f8"),  # the sum of the squared deviations of their worth
        ("samples", "i8"),  # real ones
    ]
)
Tally: TypeAlias = Any

# A sample's spread at even chances, until some have been seen, and what that guess weighs.
_SPREAD, _SPREAD_WEIGHT = 0.12, 6


@inline
def prospect_in(record: Any) -> Prospect:
    return record.worth, record.points, record.turns


@inline
def keep_prospect(record: Any, prospect: Prospect) -> None:
    record.worth, record.points, record.turns = prospect


@inline
def opinion_of(judge: Judge, index: int) -> Prospect:
    """The value net's, of a move that has been judged."""
    return judge.worth[index], judge.points[index], judge.turns[index]


@inline
def difference(own: Prospect, other: Prospect) -> Prospect:
    return own[0] - other[0], own[1] - other[1], own[2] - other[2]


@routine
def open_tally(tally: Tally, prior: Prospect, weight: float, points: float) -> None:
    """The further the expected `points` are from even, the less the samples will spread."""
    keep_prospect(tally.mean, prior)
    tally.weight, tally.samples = weight, 0
    tally.squares = _SPREAD_WEIGHT * _SPREAD * _SPREAD * max(4 * points * (1 - points), 0.01)


@routine
def add_sample(tally: Tally, sample: Prospect) -> None:
    mean = tally.mean
    surprise = sample[0] - mean.worth
    tally.samples += 1
    tally.weight += 1
    mean.worth += surprise / tally.weight
    mean.points += (sample[1] - mean.points) / tally.weight
    mean.turns += (sample[2] - mean.turns) / tally.weight
    tally.squares += surprise * surprise


@inline
def spread_of(tally: Tally) -> float:
    """The standard deviation of one sample's worth."""
    return math.sqrt(tally.squares / (_SPREAD_WEIGHT + tally.samples))


@inline
def error_of(tally: Tally) -> float:
    """The standard error of the mean worth."""
    return math.sqrt(tally.squares / ((_SPREAD_WEIGHT + tally.samples) * tally.weight))
