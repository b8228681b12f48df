"""The memory of one thread of the net search, but for its tree."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.core.rng import RNG
from shrine_ai._kernels.nets.net import ACCUMULATOR, reset
from shrine_ai._kernels.nets.policy import JUDGE
from shrine_ai._kernels.search.net.likely_worlds import SAMPLER
from shrine_ai._kernels.search.net.rollout import ROLLOUT
from shrine_ai._kernels.search.net.root import ROOT
from shrine_ai._kernels.search.net.second_look import SECOND_LOOK
from shrine_ai._kernels.search.net.sweep import SWEEP

WORKSPACE = np.dtype(
    [
        ("judges", JUDGE, (2,)),  # the value net's, by seat
        ("appraising", ACCUMULATOR, (2,)),  # the critic's
        ("reading", ACCUMULATOR),  # the reader's
        ("rng", RNG),
        ("sampler", SAMPLER),
        ("sweep", SWEEP),
        ("rollout", ROLLOUT),
        ("turns_played", "i8"),  # in all the rollouts
        ("root", ROOT),
        ("look", SECOND_LOOK),
    ]
)
Workspace: TypeAlias = Any


@inline
def clear_workspace(space: Workspace, seed: int) -> None:
    """Nothing is kept from the last search, which may have had other nets."""
    for seat in range(2):
        reset(space.judges[seat].accumulator)
        reset(space.appraising[seat])
    reset(space.reading)
    space.rng.state = seed
    space.sampler.taken = space.sweep.left = space.look.nodes = space.turns_played = 0
