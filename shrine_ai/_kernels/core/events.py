"""Which cards move: the rules say so as they move them, to a state that has room to listen.

Every helper is compiled for each type of state that it is given. For a plain STATE a `note` is no
code at all, so rollouts pay nothing.
"""

import numpy as np

from shrine_ai._jit.decorators import inline
from shrine_ai._jit.memory import append_to_log
from shrine_ai._kernels.core.cards import Cards
from shrine_ai._kernels.core.state import STATE, State

# Zones. Add the seat to the first three. The Joker goes ASIDE.
HAND, SHRINE_OF, FIELD, GRAVE, TABLE, DECK, ASIDE = 0, 2, 4, 6, 7, 8, 9

_MOST_NOTES = 32  # for one item; Balance makes the most, with a shrine cut and tokens exchanged
_ZONE_SHIFT = 55  # above the count of UNSEEN, which is 0 or 1

WATCHED_STATE = np.dtype(
    [
        *((name, STATE[name]) for name in STATE.names or ()),
        ("logged", "i8"),
        ("log", "i8", (_MOST_NOTES,)),
    ]
)


@inline
def note(state: State, cards: Cards, source: int, target: int) -> None:
    """These cards go from one zone to another, in card order. One that is turned up stays put."""
    append_to_log(state, cards | (16 * source + target) << _ZONE_SHIFT)


@inline
def read_note(word: int) -> tuple[Cards, int, int]:
    return word & (1 << _ZONE_SHIFT) - 1, word >> _ZONE_SHIFT + 4, word >> _ZONE_SHIFT & 15
