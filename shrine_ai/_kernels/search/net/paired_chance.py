"""Chance for rollouts that are to be compared. Each rollout's cards are fair, taken alone.

Lines with the same *stream*, a number that seeds their chance, get the same cards where they can.
Aces and Jacks decide most games, so over a cycle of sweeps each step also brings close to its due
share of them.
"""

from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.core.cards import (
    ACES,
    JACKS,
    NO_CARD,
    Card,
    Cards,
    first,
    nth_card,
    size,
    spread,
)
from shrine_ai._kernels.core.chance import chance_pool
from shrine_ai._kernels.core.rng import mix, scramble
from shrine_ai._kernels.core.state import STEAL_CARD, TURN_UP, State

CYCLE = 32  # sweeps, whose streams are consecutive numbers
_COUNT_BITS = 10  # for each player's cards from the deck, from the shrine, and from elsewhere
_GRAIN = 1 << 16


@inline
def paired_outcome(world: State, stream: int, counts: int) -> tuple[Card, int]:
    """The card for the chance step that is due, and the new `counts`, which start at 0.

    A player's third draw is matched with their third draw in another line, whichever turn it is.
    """
    source = 2 * ((world.phase >= TURN_UP) + (world.phase >= STEAL_CARD)) + world.mover
    step = 6 * (counts >> _COUNT_BITS * source & (1 << _COUNT_BITS) - 1) + source
    return paired_card(chance_pool(world), stream, step), counts + (1 << _COUNT_BITS * source)


@inline
def paired_card(pool: Cards, stream: int, step: int) -> Card:
    """A uniformly random card. Each sweep of a cycle looks at another slice of the pool."""
    key, shuffle = mix(stream, step), mix(stream // CYCLE, ~step)
    odd_factor = shuffle >> 8 & 255 | 1
    part = (((stream ^ shuffle >> 16) & 255) * odd_factor + (shuffle & 255)) % CYCLE
    place = (part * _GRAIN + key % _GRAIN) * size(pool) // (CYCLE * _GRAIN)
    prized = pool & (ACES | JACKS)
    return nth_card(prized, place) if place < size(prized) else _highest(pool - prized, key)


@inline
def _highest(pool: Cards, key: int) -> Card:
    """A uniformly random card, which stays the same if other cards join or leave the pool.

    The key gives every copy of every card a random priority, a bit at a time; the highest wins.
    """
    left = spread(pool)
    while left & left - 1:
        key = scramble(key)
        left = left & key if left & key else left
    return first(left) if left else NO_CARD
