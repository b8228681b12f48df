"""The critic: a net that values a sampled world at the start of a turn, with both hands open.

It only ends rollouts, and never chooses a move. Knowing both hands spares the search from playing
on until they show. Its result is the difference between its opinions of the two seats.
"""

from typing import Any, TypeAlias

from shrine_ai._core.bits import copy_record
from shrine_ai._core.jit import inline, routine
from shrine_ai._core.state import STATE, State, player
from shrine_ai._search import features
from shrine_ai._search.net import Net, chance_from, evaluate
from shrine_ai._search.stack import stack_record

Accumulators: TypeAlias = Any  # one for each seat

_new_state = stack_record(STATE)


@routine
def appraise(critic: Net, accumulators: Accumulators, world: State) -> float:
    """The first player's expected points. The inputs stay in the accumulators."""
    table = _new_state()
    copy_record(table, world)
    # Told as a view in which only the face-down cards are stranded.
    table.stock = world.deck
    table.deck += player(world, 0).buried + player(world, 1).buried
    first, second = accumulators[0], accumulators[1]
    features.describe(first.slots, table, 0, 0, 0)
    features.describe(second.slots, table, 1, 0, 0)
    _show_hand(first.slots, second.slots)
    _show_hand(second.slots, first.slots)
    return chance_from(evaluate(critic, first) - evaluate(critic, second))


@inline
def _show_hand(slots: Any, other: Any) -> None:
    """The slots that would guess at the opponent's hand tell the truth about it instead."""
    slots[features.OTHER_ACE] = other[features.HELD_ACES]
    slots[features.OTHER_JACK] = other[features.SETS]
    slots[features.OTHER_ATTACK] = other[features.ATTACK_IN_HAND]
    slots[features.SHOWN_CARDS] = other[features.HELD_JACKS]
