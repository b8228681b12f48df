"""Worlds from the belief, weighed by the reader: how well they fit the opponent's play."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.belief.hypothesis import DECK
from shrine_ai._kernels.belief.knowledge import Knowledge, sample_world
from shrine_ai._kernels.belief.odds import ODDS, Odds
from shrine_ai._kernels.core.cards import JOKER, copies
from shrine_ai._kernels.core.rng import RNG, Rng, random_bits, scramble, uniform
from shrine_ai._kernels.core.state import STATE, player
from shrine_ai._kernels.nets.net import ACCUMULATOR, Accumulator, Network, reset
from shrine_ai._kernels.nets.reader import FLOOR, can_infer, weigh
from shrine_ai._kernels.search.net.paired_chance import CYCLE

_OFFERS = 2  # worlds that are weighed for each that is taken, on average
_PRIOR = 4.0  # the average weight is taken for 1 at first, as if so many had been seen
_WORLDS = 16384

SAMPLER = np.dtype(
    [
        ("world", STATE),
        ("stream", "i8"),  # of chance, to go with it
        ("taken", "i8"),  # set it to 0 to begin
        *((name, "f8") for name in ("credit", "weights", "offers")),
    ]
)
Sampler: TypeAlias = Any

_new_odds, _new_accumulator = stack_record(ODDS), stack_record(ACCUMULATOR)
_new_state, _new_rng = stack_record(STATE), stack_record(RNG)


@routine
def next_world(
    sampler: Sampler, knowledge: Knowledge, reader: Network, reading: Accumulator, rng: Rng
) -> None:
    """Moves the world and the stream on.

    Each world that is offered earns credit by its weight, and is taken once for each whole unit
    that the credit passes (systematic resampling). So few are weighed in vain.
    """
    view, world = knowledge["view"], sampler.world
    if not sampler.taken:
        sampler.credit, sampler.weights, sampler.offers = uniform(rng), _PRIOR, _PRIOR
    next_stream(sampler, rng)
    while sampler.credit < 1:
        sample_world(knowledge, world, rng)
        weight = weigh(reader, reading, knowledge, world, rng)
        sampler.weights += weight
        sampler.offers += 1
        sampler.credit += weight * sampler.offers / (sampler.weights * _OFFERS)
    sampler.credit -= 1
    # Whatever the position told of the opponent's hand, the mover goes on knowing.
    player(world, view.mover ^ 1).shown = player(view, view.mover ^ 1).hand


@inline
def next_stream(sampler: Sampler, rng: Rng) -> None:
    sampler.stream = sampler.stream + 1 if sampler.taken % CYCLE else random_bits(rng) & -CYCLE
    sampler.taken += 1


@routine
def infer_cards(odds: Odds, knowledge: Knowledge, reader: Network) -> None:
    """Turns the odds of `expect_cards` into those of worlds as the net search weighs them.

    The floor's part stays exact.
    """
    if not can_infer(knowledge):
        return
    accumulator, world, rng, sums = _new_accumulator(), _new_state(), _new_rng(), _new_odds().means
    rng.state, total = scramble(knowledge.key), FLOOR * _WORLDS
    accumulator.slots[:] = 0
    reset(accumulator)
    for zone in range(DECK + 1):
        for card in range(JOKER + 1):
            sums[zone, card] = total * odds.means[zone, card]
    for _ in range(_WORLDS):
        sample_world(knowledge, world, rng)
        weight = weigh(reader, accumulator, knowledge, world, rng) - FLOOR
        total += weight
        first, second = player(world, 0), player(world, 1)
        zones = (first.hand, second.hand, first.buried + second.buried, world.deck)
        for zone in range(DECK + 1):
            for card in range(JOKER + 1):
                sums[zone, card] += weight * copies(zones[zone], card)
    for zone in range(DECK + 1):
        for card in range(JOKER + 1):
            odds.means[zone, card] = sums[zone, card] / total
