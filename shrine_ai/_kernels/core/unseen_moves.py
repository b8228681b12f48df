"""The moves that a hand may have, when some of its cards are unseen."""

import numpy as np

from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.core.cards import Cards, size, without
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MoveList, add_if, cards_of
from shrine_ai._kernels.core.state import STATE, State, player, unknown_cards

# For a hand of the whole pack. Most are attacks by a risen card: each of 104 runs, with at most
# 107 sums. All other moves together are fewer than 4,000.
LONG_MOVE_LIST = np.dtype([("count", "i8"), ("moves", "i8", (1 << 14,))])

_new_state = stack_record(STATE)


@routine
def generate_unseen(view: State, unseen: Cards, found: MoveList) -> int:
    """Lists each move that the mover has for some choice of their unseen cards among `unseen`.

    A fizzle of the whole hand is left out, unless that choice is forced: any cards may be in it.
    """
    trial = _new_state()
    copy_record(trial, view)
    own = player(trial, view.mover)
    known, gaps = own.hand, unknown_cards(own)
    own.hand += unseen * (gaps > 0)
    count = generate(trial, found)
    found.count = 0
    for index in range(count):
        move = found.moves[index]
        add_if(found, move, size(without(cards_of(move), known)) <= gaps)
    return int(found.count)
