"""How many of each card a belief expects in each hidden zone."""

import numpy as np
from numpy.typing import NDArray

from shrine_ai._core.cards import JOKER, copies
from shrine_ai._core.jit import kernel, new_record
from shrine_ai._core.rng import Rng, new_rng
from shrine_ai._core.state import IN_DECK, IN_SHRINE, STATE, State, player
from shrine_ai._search.hypothesis import BURIED, DECK
from shrine_ai._search.inference import FLOOR, can_infer, weigh
from shrine_ai._search.knowledge import Knowledge, sample_world
from shrine_ai._search.net import ACCUMULATOR, Accumulator, Net

_WORLDS = 16384


def expected_counts(knowledge: Knowledge) -> NDArray[np.float64]:
    """The means of `sample_world`, by zone and card, the Joker last. Hands include known cards."""
    belief = knowledge["belief"]
    guesses = belief["hypotheses"][: belief["count"]]
    counts = np.zeros((len(guesses), DECK + 1, JOKER + 1))
    counts[:, :DECK] = _by_card(guesses["pinned"])
    counts[:, :BURIED] += _by_card(knowledge["view"]["players"]["hand"])
    counts[:, BURIED, JOKER] = guesses["joker"] == IN_SHRINE

    left = counts[:, DECK]
    left_size = np.zeros(len(guesses), np.int64)  # exact, so that what cannot be comes to 0
    for layer in range(belief["layers"]):
        pool = _by_card(guesses["pools"][:, layer])
        slots = guesses["slots"] >> 4 * layer & 15
        left += pool
        left_size += pool.sum(axis=1)
        per_slot = left / np.maximum(left_size, 1)[:, None]
        counts[:, :DECK] += slots[:, :, None] * per_slot[:, None, :]
        left_size -= slots.sum(axis=1)
        left[:] = per_slot * left_size[:, None]
    left[:, JOKER] = guesses["joker"] == IN_DECK
    return np.tensordot(guesses["weight"], counts, axes=1)


def inferred_counts(
    knowledge: Knowledge, expected: NDArray[np.float64], reader: Net
) -> NDArray[np.float64]:
    """The same for worlds as the net search weighs them. The floor's part is exact."""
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
        weight = weigh(reader, accumulator, knowledge, world) - FLOOR
        total += weight
        first, second = player(world, 0), player(world, 1)
        zones = (first.hand, second.hand, first.buried + second.buried, world.deck)
        for zone in range(DECK + 1):
            for card in range(JOKER + 1):
                sums[zone, card] += weight * copies(zones[zone], card)
    return total


def _by_card(groups: NDArray[np.int64]) -> NDArray[np.int64]:
    return groups[..., None] >> 2 * np.arange(JOKER + 1) & 3
