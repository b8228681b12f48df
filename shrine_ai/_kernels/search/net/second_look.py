"""The second look: long rollouts, which correct the short ones as far as their evidence warrants.

Short rollouts are quiet, and nearly always right. Long ones are too noisy to judge small gaps, but
now and then they show that the critic has missed something large. A long rollout also gives the
result of the short one that begins it, and a move's *drift* is the mean of the difference. Each is
measured against one move, the *anchor*, in the same world with the same chance.
"""

import math

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.search.net.candidates import (
    Candidate,
    Candidates,
    Prospect,
    gap_error,
    open_candidate,
    spread_of,
)
from shrine_ai._kernels.search.net.workspace import Workspace

LONG_HORIZON, LONG_TRACE = 12, 0.93
LONG_STRIDE = 3  # neighbouring turns have much the same value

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


@inline
def is_look_due(space: Workspace) -> bool:
    later, latest = space.spent - _FIRST_NODES, max(space.spent - _MANY_NODES, 0)
    is_open = space.sound_moves > 1 and abs(space.outlook.points_gap - 0.5) < _DECIDED - 0.5
    return bool(is_open and 12 * space.long_nodes < 3 * later + 5 * latest)


@routine
def open_looks(space: Workspace) -> None:
    """The leader becomes the anchor, and no move is known to drift."""
    space.anchor, points = space.leader, space.outlook.points_gap
    level = (0.0, points, 0.0)
    open_candidate(space.outlook_drift, 0, level, level, 1 / _RARE_DRIFT**2)
    for index in range(space.sound_moves):
        open_candidate(space.drifts[index], 0, level, level, 1 / _RARE_DRIFT**2)


@routine
def choose_looks(space: Workspace, candidates: Candidates) -> None:
    """Lists this sweep's rivals: the moves that may gain most by drifting, and last the anchor."""
    lead = -math.inf
    for index in range(space.sound_moves):
        lead = max(lead, candidates[index].gap + space.drifts[index].gap)
    taken = math.inf  # the promise of the last one listed
    while space.rivals_left < _RIVALS:
        chosen, most = -1, -math.inf
        for index in range(space.sound_moves):
            drift = space.drifts[index]
            promise = candidates[index].gap + drift.gap + _HOPE * gap_error(drift) - lead
            if index != space.leader and index != space.anchor and most < promise < taken:
                chosen, most = index, promise
        if chosen < 0 or (most <= 0 and (space.rivals_left or space.leader != space.anchor)):
            break
        space.rivals[space.rivals_left], taken = chosen, most
        space.rivals_left += 1
    if space.leader != space.anchor:
        space.rivals[space.rivals_left] = space.anchor
        space.rivals_left += 1


@routine
def correction(drift: Candidate) -> tuple[Prospect, float]:
    """How much of a drift to believe, and the variance of the rest.

    Within its noise a drift is nearly all ignored. Well beyond that it is nearly all believed.
    """
    if not drift.trials:
        return (0.0, 0.0, 0.0), 0.0
    unshrunk, squared_spread = drift.weight / drift.trials, spread_of(drift) ** 2
    seen, noise = drift.gap * unshrunk, squared_spread * (1 / drift.trials + _OWN_ERROR**2)
    likely = squared_spread * _USUAL_DRIFT**2 + max(seen * seen - _SURPRISE**2 * noise, 0.0)
    believed = likely / (likely + noise)
    share = believed * unshrunk
    return (share * drift.gap, share * drift.points_gap, share * drift.turns_gap), believed * noise
