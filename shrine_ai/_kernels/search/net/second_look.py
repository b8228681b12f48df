"""The second look: long rollouts, which correct the short ones as far as their evidence warrants.

Short rollouts are quiet, and nearly always right. Long ones are too noisy to judge small gaps, but
now and then they show that the critic has missed something large. A long rollout also gives the
result of the short one that begins it, and a move's *drift* is the mean of the difference. Each is
measured against one move, the *anchor*, in the same world with the same chance.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.moves import MAX_MOVES
from shrine_ai._kernels.search.net.rollout import Rollout
from shrine_ai._kernels.search.net.root import Root
from shrine_ai._kernels.search.net.sweep import Sweep, add_to_sweep
from shrine_ai._kernels.search.net.tally import (
    PROSPECT,
    TALLY,
    Prospect,
    Tally,
    add_sample,
    difference,
    error_of,
    keep_prospect,
    open_tally,
    prospect_in,
    spread_of,
)

_FIRST_NODES = 512  # are all short, since so few long ones would tell nothing
_MANY_NODES = 8192  # up to here a quarter of the later nodes are long, and from here two thirds
_DECIDED = 0.98  # points
_RIVALS = 3  # of the anchor, in one sweep
_HOPE = 2.5  # standard errors by which a move must be behind to be left alone

# Sizes of drift, as shares of the spread of one long comparison, which is small for like moves.
_USUAL_DRIFT = 0.03  # of most moves
_RARE_DRIFT = 0.25  # of the few that the critic misjudges
_OWN_ERROR = 0.04  # of long rollouts, which are only the net's play
_SURPRISE = 2.0  # standard errors that a drift must exceed to be taken for one of the rare

SECOND_LOOK = np.dtype(
    [
        ("nodes", "i8"),  # the long rollouts so far. Until there is one, the rest is unset
        ("anchor", "i8"),
        ("anchors_drift", TALLY),
        # How far those two drifted in this sweep.
        ("leaders_sample", PROSPECT),
        ("anchors_sample", PROSPECT),
        ("drifts", TALLY, (MAX_MOVES,)),  # each root move's, less the anchor's
    ]
)
SecondLook: TypeAlias = Any


@inline
def is_look_due(look: SecondLook, root: Root) -> bool:
    later, latest = root.rollouts - _FIRST_NODES, max(root.rollouts - _MANY_NODES, 0)
    is_open = root.sound_moves > 1 and abs(root.outlook.mean.points - 0.5) < _DECIDED - 0.5
    return bool(is_open and 12 * look.nodes < 3 * later + 5 * latest)


@routine
def choose_long_rivals(look: SecondLook, root: Root, sweep: Sweep) -> None:
    """The moves that may gain most by drifting, and last the anchor."""
    if not look.nodes:
        _open_look(look, root)
    lead = -math.inf
    for index in range(root.sound_moves):
        lead = max(lead, _long_gap(look, root, index))
    taken = math.inf  # the promise of the last one listed
    while sweep.left < _RIVALS:
        chosen, most = -1, -math.inf
        for index in range(root.sound_moves):
            promise = _long_gap(look, root, index) + _HOPE * error_of(look.drifts[index]) - lead
            if index != root.leader and index != look.anchor and most < promise < taken:
                chosen, most = index, promise
        if chosen < 0 or (most <= 0 and (sweep.left or root.leader != look.anchor)):
            break
        add_to_sweep(sweep, chosen)
        taken = most
    if root.leader != look.anchor:
        add_to_sweep(sweep, look.anchor)


@inline
def _open_look(look: SecondLook, root: Root) -> None:
    """The leader becomes the anchor, and no move is known to drift."""
    look.anchor, points, weight = root.leader, root.outlook.mean.points, 1 / _RARE_DRIFT**2
    open_tally(look.anchors_drift, (0.0, 0.0, 0.0), weight, points)
    for index in range(root.sound_moves):
        open_tally(look.drifts[index], (0.0, 0.0, 0.0), weight, points)


@inline
def _long_gap(look: SecondLook, root: Root, index: int) -> float:
    return float(root.candidates[index].gap.mean.worth + look.drifts[index].mean.worth)


@routine
def note_drift(look: SecondLook, leader: int, tried: int, rollout: Rollout) -> None:
    """The leader is tried first, and the anchor next if it is another move."""
    drift = difference(prospect_in(rollout.long.settled), prospect_in(rollout.short.settled))
    if tried == look.anchor:
        keep_prospect(look.anchors_sample, drift)
        add_sample(look.anchors_drift, drift)
        if tried != leader:
            add_sample(look.drifts[leader], difference(prospect_in(look.leaders_sample), drift))
    elif tried == leader:
        keep_prospect(look.leaders_sample, drift)
    else:
        add_sample(look.drifts[tried], difference(drift, prospect_in(look.anchors_sample)))


@routine
def correction(drift: Tally) -> tuple[Prospect, float]:
    """How much of a drift to believe, and the variance of the rest.

    Within its noise a drift is nearly all ignored. Well beyond that it is nearly all believed.
    """
    if not drift.samples:
        return (0.0, 0.0, 0.0), 0.0
    mean, unshrunk, squared_spread = drift.mean, drift.weight / drift.samples, spread_of(drift) ** 2
    seen, noise = mean.worth * unshrunk, squared_spread * (1 / drift.samples + _OWN_ERROR**2)
    likely = squared_spread * _USUAL_DRIFT**2 + max(seen * seen - _SURPRISE**2 * noise, 0.0)
    believed = likely / (likely + noise)
    share = believed * unshrunk
    return (share * mean.worth, share * mean.points, share * mean.turns), believed * noise
