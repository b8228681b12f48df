"""Worlds from the belief, weighed by the reader: how well they fit the opponent's play."""

from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.belief.hypothesis import DECK
from shrine_ai._kernels.belief.knowledge import Knowledge, sample_world
from shrine_ai._kernels.belief.odds import ODDS, Odds
from shrine_ai._kernels.core.cards import JOKER, copies
from shrine_ai._kernels.core.rng import RNG, Rng, scramble, uniform
from shrine_ai._kernels.core.state import STATE, State, player
from shrine_ai._kernels.nets.net import ACCUMULATOR, Accumulator, Network, reset
from shrine_ai._kernels.nets.reader import FLOOR, can_infer, weigh

_WORLDS = 16384

_new_odds, _new_accumulator = stack_record(ODDS), stack_record(ACCUMULATOR)
_new_state, _new_rng = stack_record(STATE), stack_record(RNG)


@routine
def sample_likely_world(
    reader: Network,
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
