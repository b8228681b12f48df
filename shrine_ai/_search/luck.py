"""Chance for rollouts that are to be compared: the same key brings the same cards where it can."""

from shrine_ai._core.cards import NO_CARD, Card, Cards, first, spread
from shrine_ai._core.chance import chance_pool
from shrine_ai._core.jit import inline
from shrine_ai._core.rng import mix, scramble
from shrine_ai._core.state import State


@inline
def lucky_outcome(world: State, luck: int, event: int) -> tuple[Card, int]:
    """The card for the chance step that is due, and the new `event`, which starts at 0.

    Steps are matched between lines by their turn and their order in it.
    """
    event = max(event + 1, 64 * world.turn)
    return lucky_card(chance_pool(world), mix(luck, event)), event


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
