"""One account of where the unseen cards can be. A belief is a weighted mixture of these.

Every shuffle starts a *layer*. Its *pool* is the cards, still unseen, that entered the deck then,
and its *slots* are the hidden places that were filled before the next shuffle. A layer's slots hold
a uniform choice from what earlier layers have left of the pools up to it. The deck is the rest.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.cards import common, size, without
from shrine_ai._kernels.core.rng import mix

MAX_LAYERS = 12

# Zones. 0 and 1 are the `?` of each seat's hand.
BURIED, DECK = 2, 3

HYPOTHESIS = np.dtype(
    [
        ("weight", "f8"),
        ("joker", "i8"),  # IN_DECK, IN_SHRINE or 0. The Joker is in no pool and has no slot.
        ("slots", "i8", (DECK,)),  # by zone, a nibble for each layer; BURIED in the first only
        ("pinned", "i8", (DECK,)),  # by zone, Cards known to lie there; in no pool, with no slot
        ("pools", "i8", (MAX_LAYERS,)),  # Cards
    ]
)
Hypothesis: TypeAlias = Any


@inline
def slots_in(guess: Hypothesis, zone: int, layer: int) -> int:
    return int(guess.slots[zone] >> 4 * layer & 15)


@inline
def all_slots_in(guess: Hypothesis, layer: int) -> int:
    return slots_in(guess, 0, layer) + slots_in(guess, 1, layer) + slots_in(guess, BURIED, layer)


@inline
def settle(guess: Hypothesis, layers: int) -> int:
    """Moves pools past layers without slots, so that equals look alike, and returns a hash."""
    key = guess.joker
    for zone in range(DECK):
        key = mix(mix(key, guess.slots[zone]), guess.pinned[zone])
    for layer in range(layers - 1):
        if not all_slots_in(guess, layer):
            guess.pools[layer + 1] += guess.pools[layer]
            guess.pools[layer] = 0
        key = mix(key, guess.pools[layer])
    return int(key)


@inline
def fold(guess: Hypothesis, layer: int) -> None:
    """Makes one layer of this and the next. Nothing is lost if this one has no slots."""
    guess.pools[layer] += guess.pools[layer + 1]
    for later in range(layer + 1, MAX_LAYERS - 1):
        guess.pools[later] = guess.pools[later + 1]
    guess.pools[MAX_LAYERS - 1] = 0
    for zone in range(DECK):
        later_slots = guess.slots[zone] >> 4 * (layer + 1)
        guess.slots[zone] -= 15 * later_slots << 4 * layer


@routine
def cover(guess: Hypothesis, other: Hypothesis, layers: int) -> None:
    """Widens `guess` to allow all that `other` does, and spoils `other`. Their Jokers must agree.

    Each card gets the earlier of its two layers, and each slot the later.
    """
    guess.weight += other.weight
    for zone in range(DECK):
        agreed = common(guess.pinned[zone], other.pinned[zone])
        for each in (guess, other):
            freed = each.pinned[zone] - agreed
            each.pinned[zone] = agreed
            each.pools[0] += freed
            each.slots[zone] += size(freed) << 4 * (layers - 1) * (zone != BURIED)
        ours = theirs = placed = slots = 0
        for layer in range(layers):
            ours += slots_in(guess, zone, layer)
            theirs += slots_in(other, zone, layer)
            slots += min(ours, theirs) - placed << 4 * layer
            placed = min(ours, theirs)
        guess.slots[zone] = slots
    ours = theirs = placed = 0
    for layer in range(layers):
        ours += guess.pools[layer]
        theirs += other.pools[layer]
        guess.pools[layer] = ours + without(theirs, ours) - placed
        placed += guess.pools[layer]
