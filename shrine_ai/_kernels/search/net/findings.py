"""The net search's findings: pooled over its threads, and ranked."""

import math

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.nets.fitted import winrate_of, winrate_slope
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.search.interface import (
    Z_95,
    Finding,
    Findings,
    Task,
    open_pool,
    put_in_order,
)
from shrine_ai._kernels.search.net.second_look import correction
from shrine_ai._kernels.search.net.tally import Prospect, Tally, error_of, prospect_in, spread_of
from shrine_ai._kernels.search.net.variations import write_pv
from shrine_ai._kernels.search.net.workspace import Workspace

_WORTH, _POINTS, _TURNS, _NOISE, _SPREAD = range(5)  # of a finding's sums

# The nets' own errors, as standard deviations that benchmarks/margins.py has fitted to play-outs.
_GAP_ERROR = 0.18  # as a share of the spread of one comparison, which is small for like moves
_WIDE_GAP_ERROR = 0.13  # as a share of the gap itself
_LATE_GAP_ERROR = 0.007  # at even chances, for what shows only beyond the horizon
_WINRATE_ERROR = 0.025  # at even chances
_LIKE_SWEEPS = 3  # likely worlds repeat, so this many sweeps tell as much of the winrate as one


@routine
def pool_rollouts(findings: Findings, task: Task, space: Workspace) -> None:
    """Adds what one thread has found. It may still be running, or not have begun."""
    if not task.is_begun:
        return
    root, look = space.root, space.look
    open_pool(findings, root.moves)
    _add(findings.outlook, prospect_in(root.outlook.mean), root.outlook)
    if look.nodes:
        _correct(findings.outlook, look.anchors_drift)
    for index in range(root.moves):
        line, gap = findings.lines[index], root.candidates[index].gap
        line.nodes += root.nodes[index]
        if index >= root.sound_moves:  # never compared, so it has only the net's own figure
            _add(line, (0.0, root.first_points[index], 0.0), gap)
        else:
            _add(line, prospect_in(gap.mean), gap)
            if look.nodes:
                _correct(line, look.drifts[index])
        if findings.threads == 1:
            line.pv[0] = root.candidates[index].move
            write_pv(line, root.variations[index])


@routine
def rank_rollouts(findings: Findings, task: Task, space: Workspace, nets: Nets) -> None:
    """The best move is the one of most worth. The others follow by their winrates, none of which
    is given as higher than the best's.
    """
    lines, outlook, threads, best = findings.lines, findings.outlook, findings.threads, 0
    for index in range(space.root.sound_moves):
        best = index if lines[index].sums[_WORTH] > lines[best].sums[_WORTH] else best
    lead = lines[best].sums[_POINTS] / threads
    top = min(max(outlook.sums[_POINTS] / threads + lead, 0.0), 1.0)
    doubt = 4 * top * (1 - top)
    shared = _LIKE_SWEEPS * outlook.sums[_NOISE] / threads**2 + _WINRATE_ERROR**2 * doubt
    for index in range(findings.count):
        line, is_sound = lines[index], index < space.root.sound_moves
        points = line.sums[_POINTS] / threads
        points = min(max(top + points - lead if is_sound else points, 0.0), top)
        own = line.sums[_NOISE] / threads**2 + (_GAP_ERROR * line.sums[_SPREAD] / threads) ** 2
        own += (_WIDE_GAP_ERROR * (top - points)) ** 2 + _LATE_GAP_ERROR**2 * doubt
        own *= index != best
        scale = Z_95 * winrate_slope(nets.fitted, points)
        line.winrate = winrate_of(nets.fitted, points)
        line.margin, line.gap_margin = scale * math.sqrt(own + shared), scale * math.sqrt(own)
        line.rank = 2.0 if index == best else points if is_sound else points - 2
    if nets.value.architecture > 1:  # the first has not learnt the turns
        findings.turns_left = max(outlook.sums[_TURNS] / threads, 0.0)
    put_in_order(findings, task)


@inline
def _add(line: Finding, prospect: Prospect, tally: Tally) -> None:
    _add_to_sums(line, prospect, error_of(tally) ** 2)
    line.sums[_SPREAD] += spread_of(tally)


@inline
def _correct(line: Finding, drift: Tally) -> None:
    change, variance = correction(drift)
    _add_to_sums(line, change, variance)


@inline
def _add_to_sums(line: Finding, prospect: Prospect, variance: float) -> None:
    line.sums[_WORTH] += prospect[0]
    line.sums[_POINTS] += prospect[1]
    line.sums[_TURNS] += prospect[2]
    line.sums[_NOISE] += variance
