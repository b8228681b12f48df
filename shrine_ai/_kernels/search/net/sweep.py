"""A sweep: some of the root's moves, each to be tried in one world with one stream of chance."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.search.net.tally import PROSPECT

MOST_RIVALS = 8

SWEEP = np.dtype(
    [
        ("is_long", "i8"),  # whether its rollouts are
        ("waiting", "i8", (MOST_RIVALS + 1,)),  # root candidates; the last is tried first
        ("left", "i8"),  # of those
        ("tried", "i8"),  # the latest
        ("leaders_result", PROSPECT),
    ]
)
Sweep: TypeAlias = Any


@inline
def add_to_sweep(sweep: Sweep, index: int) -> None:
    sweep.waiting[sweep.left] = index
    sweep.left += 1


@inline
def next_in_sweep(sweep: Sweep) -> int:
    sweep.left -= 1
    sweep.tried = sweep.waiting[sweep.left]
    return int(sweep.tried)
