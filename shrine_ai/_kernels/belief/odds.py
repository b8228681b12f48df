"""How many of each card a belief expects in each hidden zone."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import routine
from shrine_ai._kernels.belief.hypothesis import BURIED, DECK, all_slots_in, slots_in
from shrine_ai._kernels.belief.knowledge import Knowledge
from shrine_ai._kernels.core.cards import JOKER, KINDS, copies, size
from shrine_ai._kernels.core.state import IN_DECK, IN_SHRINE, player

ODDS = np.dtype([("means", "f8", (DECK + 1, JOKER + 1))])  # by zone and card, the Joker last
Odds: TypeAlias = Any


@routine
def expect_cards(odds: Odds, knowledge: Knowledge) -> None:
    """Fills zeroed odds with the means of `sample_world`. Hands include their known cards."""
    belief, means = knowledge.belief, odds.means
    for card in range(KINDS):
        for seat in range(2):
            means[seat, card] = copies(player(knowledge["view"], seat).hand, card)
    for index in range(belief.count):
        guess = belief.hypotheses[index]
        means[BURIED, JOKER] += guess.weight * (guess.joker == IN_SHRINE)
        means[DECK, JOKER] += guess.weight * (guess.joker == IN_DECK)
        for card in range(KINDS):
            for zone in range(DECK):
                means[zone, card] += guess.weight * copies(guess.pinned[zone], card)
            left, left_size = 0.0, 0  # the size is exact, so that what cannot be comes to 0
            for layer in range(belief.layers):
                left_size += size(guess.pools[layer])
                per_slot = (left + copies(guess.pools[layer], card)) / max(left_size, 1)
                for zone in range(DECK):
                    means[zone, card] += guess.weight * per_slot * slots_in(guess, zone, layer)
                left_size -= all_slots_in(guess, layer)
                left = per_slot * left_size
            means[DECK, card] += guess.weight * left
