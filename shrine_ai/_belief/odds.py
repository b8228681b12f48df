"""How many of each card a belief expects in each hidden zone."""

import numpy as np
from numpy.typing import NDArray

from shrine_ai._belief.hypothesis import BURIED, DECK
from shrine_ai._belief.knowledge import Knowledge
from shrine_ai._core.cards import JOKER
from shrine_ai._core.state import IN_DECK, IN_SHRINE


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


def _by_card(groups: NDArray[np.int64]) -> NDArray[np.int64]:
    return groups[..., None] >> 2 * np.arange(JOKER + 1) & 3
