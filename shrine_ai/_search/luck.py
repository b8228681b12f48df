"""Chance for rollouts that are to be compared: the same key brings the same cards where it can."""

from shrine_ai._core.cards import NO_CARD, Card, Cards, first, spread
from shrine_ai._core.jit import inline
from shrine_ai._core.rng import scramble


@inline
def lucky_card(pool: Cards, key: int) -> Card:
    """A uniformly random card, which stays the same if other cards join or leave the pool.

    The key gives every copy of every card a random priority, a bit at a time; the highest wins.
    """
    left = spread(pool)
    while left & left - 1:
        key = scramble(key)
        left = left & key if left & key else left
    return first(left) if left else NO_CARD
