"""The critic: a net that values a sampled world at the start of a turn, with both hands open.

It only ends rollouts, and never chooses a move. Knowing both hands spares the search from playing
on until they show. Its result is the difference between its opinions of the two seats.
"""

from typing import Any, TypeAlias

from shrine_ai._core.state import STATE, State, player
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._nets import value_inputs
from shrine_ai._nets.net import Net, chance_from, evaluate

Accumulators: TypeAlias = Any  # one for each seat

_new_state = stack_record(STATE)


@routine
def appraise(critic: Net, accumulators: Accumulators, world: State) -> float:
    """The first player's expected points. The inputs stay in the accumulators."""
    view = _new_state()
    copy_record(view, world)
    # Told as a view in which only the face-down cards are stranded.
    view.stock = world.deck
    view.deck += player(world, 0).buried + player(world, 1).buried
    first, second = accumulators[0], accumulators[1]
    value_inputs.describe(first.slots, view, 0, 0, 0)
    value_inputs.describe(second.slots, view, 1, 0, 0)
    _show_hand(first.slots, second.slots)
    _show_hand(second.slots, first.slots)
    return chance_from(evaluate(critic, first) - evaluate(critic, second))


@inline
def _show_hand(slots: Any, other: Any) -> None:
    """The slots that would guess at the opponent's hand tell the truth about it instead."""
    slots[value_inputs.OTHER_ACE] = other[value_inputs.HELD_ACES]
    slots[value_inputs.OTHER_JACK] = other[value_inputs.SETS]
    slots[value_inputs.OTHER_ATTACK] = other[value_inputs.ATTACK_IN_HAND]
    slots[value_inputs.SHOWN_CARDS] = other[value_inputs.HELD_JACKS]
