"""A rollout: a few turns ahead in a sampled world, valued by the critic along the way."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.belief.recall import happen_and_note, play_and_note
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.core.state import OVER, STATE, State, final_points, is_decision
from shrine_ai._kernels.nets.critic import Accumulators, forecast
from shrine_ai._kernels.nets.net import Nets, Network, worth_of
from shrine_ai._kernels.search.net.paired_chance import paired_outcome
from shrine_ai._kernels.search.net.tally import PROSPECT, Prospect, keep_prospect
from shrine_ai._kernels.search.net.variations import TRAIL

HORIZON = 3  # of a short rollout, in turns of either player
_TRACE = 0.72  # the part of its result that the first turn leaves to the last
LONG_HORIZON, LONG_TRACE = 12, 0.93
LONG_STRIDE = 3  # neighbouring turns have much the same value

# A blend of the critic's values. When the rollout ends, no share is open.
ESTIMATE = np.dtype([("settled", PROSPECT), ("open_share", "f8")])
Estimate: TypeAlias = Any

# How far a rollout goes, and how its long estimate is blended.
REACH = np.dtype(
    [
        ("horizon", "i8"),  # the turns to play
        ("trace", "f8"),  # the part of the estimate that each turn leaves to the later ones
        ("stride", "i8"),  # after the first, the critic values only every so many turns
    ]
)

# A copy of one goes on with the same chance.
ROLLOUT = np.dtype(
    [
        ("world", STATE),
        ("seat", "i8"),  # the searcher's, whose prospects are estimated
        ("stream", "i8"),
        ("chances", "i8"),  # the steps of chance so far, as `paired_outcome` counts them
        ("reach", REACH),
        ("passed", "i8"),  # the turns played
        ("unvalued", "f8"),  # the trace to the power of those since the last that was valued
        ("short", ESTIMATE),  # from the first HORIZON turns alone
        ("long", ESTIMATE),
        ("trail", TRAIL),
    ]
)
Rollout: TypeAlias = Any


@inline
def open_short(rollout: Rollout, world: State, stream: int) -> None:
    open_rollout(rollout, world, stream, HORIZON, LONG_TRACE, LONG_STRIDE)


@inline
def open_long(rollout: Rollout, world: State, stream: int) -> None:
    open_rollout(rollout, world, stream, LONG_HORIZON, LONG_TRACE, LONG_STRIDE)


@inline
def open_rollout(
    rollout: Rollout, world: State, stream: int, horizon: int, trace: float, stride: int
) -> None:
    """The world's mover is the searcher."""
    copy_record(rollout.world, world)
    reach = rollout.reach
    rollout.seat, rollout.stream, rollout.chances = world.mover, stream, 0
    reach.horizon, reach.trace, reach.stride = horizon, trace, stride
    rollout.passed, rollout.unvalued, rollout.trail.length = 0, 1.0, 0
    for estimate in (rollout.short, rollout.long):
        keep_prospect(estimate.settled, (0.0, 0.0, 0.0))
        estimate.open_share = 1.0


@inline
def is_long(rollout: Rollout) -> bool:
    return bool(rollout.reach.horizon > HORIZON)


@inline
def furthest_estimate(rollout: Rollout) -> Estimate:
    return rollout.long if is_long(rollout) else rollout.short


@inline
def worth_to(seat: int, rollout: Rollout, net: Network) -> float:
    """The result, as either player would weigh it."""
    result = furthest_estimate(rollout).settled
    return worth_of(net, result.points if seat == rollout.seat else 1 - result.points, result.turns)


@inline
def play_on(rollout: Rollout, nets: Nets, appraising: Accumulators, move: Move) -> bool:
    """Plays a move and the chance that follows it. Returns whether the rollout goes on."""
    world, reach, turn = rollout.world, rollout.reach, rollout.world.turn
    play_and_note(world, move)
    while not is_decision(world) and world.phase != OVER:
        card, rollout.chances = paired_outcome(world, rollout.stream, rollout.chances)
        happen_and_note(world, card)

    if world.phase == OVER:
        _settle(rollout, nets.value, final_points(world, rollout.seat), 0.0, True)
        return False
    if world.turn == turn:
        return True
    rollout.passed += 1
    rollout.unvalued *= reach.trace
    is_last = bool(rollout.passed == reach.horizon)
    if is_last or rollout.passed == 1 or rollout.passed % reach.stride == 0:
        points, turns = forecast(nets.critic, appraising, world)
        _settle(rollout, nets.value, 1 - points if rollout.seat else points, turns, is_last)
    return not is_last


@routine
def _settle(
    rollout: Rollout, net: Network, points: float, turns_left: float, is_last: bool
) -> None:
    turns = rollout.passed + turns_left
    prospect = worth_of(net, points, turns), points, turns
    _blend(rollout.short, prospect, 0.0 if is_last or rollout.passed == HORIZON else _TRACE)
    _blend(rollout.long, prospect, 0.0 if is_last else rollout.unvalued)
    rollout.unvalued = 1.0


@inline
def _blend(estimate: Estimate, prospect: Prospect, trace: float) -> None:
    settled, share = estimate.settled, estimate.open_share * (1 - trace)
    settled.worth += share * prospect[0]
    settled.points += share * prospect[1]
    settled.turns += share * prospect[2]
    estimate.open_share -= share
