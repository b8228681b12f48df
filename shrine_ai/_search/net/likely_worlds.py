"""Worlds from the belief, weighed by the reader: how well they fit the opponent's play."""

import numpy as np
from numpy.typing import NDArray

from shrine_ai._belief.hypothesis import DECK
from shrine_ai._belief.knowledge import KNOWLEDGE, Knowledge, sample_world
from shrine_ai._core.cards import JOKER, copies
from shrine_ai._core.rng import Rng, new_rng, uniform
from shrine_ai._core.state import STATE, State, player
from shrine_ai._jit.decorators import kernel
from shrine_ai._jit.memory import copy_record, new_record
from shrine_ai._nets.net import ACCUMULATOR, Accumulator, Net
from shrine_ai._nets.reader import FLOOR, can_infer, weigh

_WORLDS = 16384


@kernel
def sample_likely_world(
    reader: Net,
    accumulator: Accumulator,
    knowledge: Knowledge,
    world: State,
    weight: float,
    spare: State,
    proposals: int,
    rng: Rng,
) -> float:
    """Metropolis steps from `world`, whose weight is given (0 at first). Returns the new weight."""
    for _ in range(proposals):
        sample_world(knowledge, spare, rng)
        proposed = weigh(reader, accumulator, knowledge, spare, rng)
        if uniform(rng) * weight < proposed:
            copy_record(world, spare)
            weight = proposed
    return weight


def compile_sampling(reader: Net) -> None:
    """Compiles or loads `sample_likely_world`, by taking no step."""
    accumulator, knowledge, world = map(new_record, (ACCUMULATOR, KNOWLEDGE, STATE))
    sample_likely_world(reader, accumulator, knowledge, world, 0.0, world, 0, new_rng(0))


def inferred_counts(
    knowledge: Knowledge, expected: NDArray[np.float64], reader: Net
) -> NDArray[np.float64]:
    """`expected_counts` for worlds as the net search weighs them. The floor's part is exact."""
    sums = np.zeros_like(expected)
    scratch = new_record(ACCUMULATOR), new_record(STATE), new_rng(int(knowledge["key"]))
    total = _add_weighted_worlds(sums, knowledge, reader, *scratch)
    return (FLOOR * _WORLDS * expected + sums) / (FLOOR * _WORLDS + total)


@kernel
def _add_weighted_worlds(
    sums: NDArray[np.float64],
    knowledge: Knowledge,
    reader: Net,
    accumulator: Accumulator,
    world: State,
    rng: Rng,
) -> float:
    total = 0.0
    for _ in range(_WORLDS * can_infer(knowledge)):
        sample_world(knowledge, world, rng)
        weight = weigh(reader, accumulator, knowledge, world, rng) - FLOOR
        total += weight
        first, second = player(world, 0), player(world, 1)
        zones = (first.hand, second.hand, first.buried + second.buried, world.deck)
        for zone in range(DECK + 1):
            for card in range(JOKER + 1):
                sums[zone, card] += weight * copies(zones[zone], card)
    return total
