"""A dealer who takes a game over from a view, by dealing what the view has not seen."""

from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.belief.knowledge import Knowledge, sample_world
from shrine_ai._kernels.core.cards import NO_CARD, pick
from shrine_ai._kernels.core.chance import chance_pool, happen
from shrine_ai._kernels.core.dealing import SETUP_STREAM, STREAMS, Deal, Words
from shrine_ai._kernels.core.items import Items, witnessed
from shrine_ai._kernels.core.rng import RNG
from shrine_ai._kernels.core.state import OVER, is_decision

_TOP_BIT = -(2**63)

_new_rng = stack_record(RNG)


@routine
def take_over(deal: Deal, knowledge: Knowledge, words: Words, history: Items) -> int:
    """Fills a zeroed deal. Any chance that is due goes in `history`; returns how many items."""
    world, rng, count = deal.world, _new_rng(), 0
    rng.state = (words[SETUP_STREAM] << 32 | words[SETUP_STREAM + STREAMS]) ^ _TOP_BIT
    sample_world(knowledge, world, rng)
    while not is_decision(world) and world.phase != OVER:
        pool = chance_pool(world)
        card = pick(pool, rng) if pool else NO_CARD
        history[count] = witnessed(world, card)
        count += 1
        happen(world, card)
    return count
