"""A sweep: one world and one stream of chance, in which some of the root's moves are each tried."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.belief.knowledge import Knowledge
from shrine_ai._kernels.core.rng import Rng, random_bits
from shrine_ai._kernels.core.state import STATE, player
from shrine_ai._kernels.nets.net import Accumulator, Nets
from shrine_ai._kernels.search.net.likely_worlds import sample_likely_world
from shrine_ai._kernels.search.net.paired_chance import CYCLE
from shrine_ai._kernels.search.net.tally import PROSPECT

MOST_RIVALS = 8
_PROPOSALS = 4  # worlds offered to the reader for each sweep

SWEEP = np.dtype(
    [
        ("world", STATE),
        ("world_weight", "f8"),  # the reader's; 0 before the first sweep
        ("stream", "i8"),
        ("is_long", "i8"),  # whether its rollouts are
        ("waiting", "i8", (MOST_RIVALS + 1,)),  # root candidates; the last is tried first
        ("left", "i8"),  # of those
        ("tried", "i8"),  # the latest
        ("leaders_result", PROSPECT),
    ]
)
Sweep: TypeAlias = Any

_new_state = stack_record(STATE)


@routine
def sample_sweep(
    sweep: Sweep, earlier: int, knowledge: Knowledge, nets: Nets, reading: Accumulator, rng: Rng
) -> None:
    """Moves its world and its stream on, after so many `earlier` sweeps."""
    view, world = knowledge["view"], sweep.world
    sweep.stream = sweep.stream + 1 if earlier % CYCLE else random_bits(rng) & -CYCLE
    sweep.world_weight = sample_likely_world(
        nets.reader, reading, knowledge, world, sweep.world_weight, _new_state(), _PROPOSALS, rng
    )
    # Whatever the position told of the opponent's hand, the searcher goes on knowing.
    player(world, view.mover ^ 1).shown = player(view, view.mover ^ 1).hand


@inline
def add_to_sweep(sweep: Sweep, index: int) -> None:
    sweep.waiting[sweep.left] = index
    sweep.left += 1


@inline
def next_in_sweep(sweep: Sweep) -> int:
    sweep.left -= 1
    sweep.tried = sweep.waiting[sweep.left]
    return int(sweep.tried)
