"""The critic: a net that values a sampled world at the start of a turn, with both hands open.

It only ends rollouts, and never chooses a move. Knowing both hands spares the search from playing
on until they show. Its log-odds are the difference between its opinions of the two seats.
"""

from typing import Any, TypeAlias

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.core.state import STATE, State, player
from shrine_ai._kernels.nets import value_inputs
from shrine_ai._kernels.nets.net import Network, chance_from, evaluate, turns_from

Accumulators: TypeAlias = Any  # one for each seat

_new_state = stack_record(STATE)


@inline
def appraise(critic: Network, accumulators: Accumulators, world: State) -> float:
    """The first player's expected points."""
    return forecast(critic, accumulators, world)[0]


@routine
def forecast(critic: Network, accumulators: Accumulators, world: State) -> tuple[float, float]:
    """`appraise`, and the expected turns left. The inputs stay in the accumulators."""
    first, second = accumulators[0], accumulators[1]
    describe_world(first.slots, second.slots, world, critic.architecture)
    first_odds, first_turns = evaluate(critic, first)
    second_odds, second_turns = evaluate(critic, second)
    return chance_from(first_odds - second_odds), turns_from(first_turns + second_turns)


@routine
def describe_world(first: Any, second: Any, world: State, architecture: int) -> None:
    """Fills the critic's input for each seat."""
    view = _new_state()
    copy_record(view, world)
    # Told as a view in which only the face-down cards are stranded.
    view.stock = view.recall[0].drawable = view.recall[1].drawable = world.deck
    view.deck += player(world, 0).buried + player(world, 1).buried
    value_inputs.describe(first, view, 0, 0, 0, architecture)
    value_inputs.describe(second, view, 1, 0, 0, architecture)
    _show_hand(first, second)
    _show_hand(second, first)


@inline
def _show_hand(slots: Any, other: Any) -> None:
    """The slots that would guess at the opponent's hand tell the truth about it instead."""
    slots[value_inputs.OTHER_ACE] = other[value_inputs.HELD_ACES]
    slots[value_inputs.OTHER_JACK] = other[value_inputs.SETS]
    slots[value_inputs.OTHER_ATTACK] = other[value_inputs.ATTACK_IN_HAND]
    slots[value_inputs.SHOWN_CARDS] = other[value_inputs.HELD_JACKS]
    slots[value_inputs.LIKELY_ACE] = other[value_inputs.RUNS]
    slots[value_inputs.LIKELY_JACK] = other[value_inputs.HEAL_IN_HAND]
    slots[value_inputs.LIKELY_ATTACK] = other[value_inputs.FACE_DOWN_ATTACK]
    slots[value_inputs.SIFTING] = 0
