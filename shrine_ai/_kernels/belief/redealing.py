"""Another world that a simulated player could believe in, by their `recall` alone."""

import numpy as np

from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.belief.recall import drawable, unseen_by
from shrine_ai._kernels.core.cards import common, pick_group, size
from shrine_ai._kernels.core.rng import Rng
from shrine_ai._kernels.core.state import State, player

_ZONES = 4

# Of each zone: the cards that are yet to be lifted, how many just were, and those dealt to it.
_new_zones = stack_record(np.dtype([(name, "i8", (_ZONES,)) for name in ("old", "gaps", "new")]))


@routine
def redeal_unseen(world: State, seat: int, rng: Rng) -> None:
    """Drawable cards change places with each other, and so do stranded ones. The Joker stays."""
    own, other, zones = player(world, seat), player(world, seat ^ 1), _new_zones()
    old, gaps, new, hidden = zones.old, zones.gaps, zones.new, other.hand - other.shown
    old[0], old[1], old[2], old[3] = world.deck, hidden, own.buried, other.buried
    new[:] = 0
    fresh = drawable(world, seat)
    for pool in (fresh, unseen_by(world, seat) - fresh):
        left = pool
        for zone in range(_ZONES):
            lifted = common(old[zone], left)
            old[zone], gaps[zone], left = old[zone] - lifted, size(lifted), left - lifted
        left = pool
        for zone in range(1, _ZONES):
            dealt = pick_group(left, gaps[zone], rng)
            new[zone], left = new[zone] + dealt, left - dealt
        new[0] += left
    world.deck, own.buried, other.buried = old[0] + new[0], old[2] + new[2], old[3] + new[3]
    other.hand = other.shown + new[1]
