"""The net search's findings: pooled over its threads, and ranked."""

import math

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._nets.fitted import winrate_of, winrate_slope
from shrine_ai._nets.net import Nets
from shrine_ai._search.interface import Z_95, Finding, Findings, Task, open_pool, put_in_order
from shrine_ai._search.net.candidates import Candidate, Candidates, gap_error
from shrine_ai._search.net.workspace import Workspace

_WORTH, _POINTS, _TURNS, _VARIANCE = range(4)  # of a finding's sums


@routine
def pool_rollouts(findings: Findings, task: Task, space: Workspace, candidates: Candidates) -> None:
    """Adds what one thread has found. It may still be running, or not have begun."""
    if not task.is_begun:
        return
    open_pool(findings, space.moves)
    _add(findings.outlook, space.outlook)
    for index in range(space.moves):
        line = findings.lines[index]
        _add(line, candidates[index])
        line.nodes += space.tries[index]
        line.pv[0], line.length = candidates[index].move, 1


@routine
def rank_rollouts(findings: Findings, task: Task, space: Workspace, nets: Nets) -> None:
    """The best move's margin is that of its winrate; another's, that of its gap to the best.

    The best move is the one of most worth. The others follow by their winrates, none of which
    is given as higher than the best's.
    """
    lines, outlook, threads, best = findings.lines, findings.outlook, findings.threads, 0
    for index in range(space.sound_moves):
        best = index if lines[index].sums[_WORTH] > lines[best].sums[_WORTH] else best
    top, lead = outlook.sums[_POINTS] / threads, lines[best].sums[_POINTS] / threads
    for index in range(findings.count):
        line, is_sound = lines[index], index < space.sound_moves
        points = line.sums[_POINTS] / threads
        points = min(max(top + points - lead if is_sound else points, 0.0), top)
        error = math.sqrt((outlook if index == best else line).sums[_VARIANCE]) / threads
        line.winrate = winrate_of(nets.fitted, points)
        line.margin = Z_95 * winrate_slope(nets.fitted, points) * error
        line.gap_margin = line.margin
        line.rank = 2.0 if index == best else points if is_sound else points - 2
    if nets.value.architecture > 1:  # the first has not learnt the turns
        findings.turns_left = max(outlook.sums[_TURNS] / threads, 0.0)
    put_in_order(findings, task)


@inline
def _add(line: Finding, candidate: Candidate) -> None:
    line.sums[_WORTH] += candidate.gap
    line.sums[_POINTS] += candidate.points_gap
    line.sums[_TURNS] += candidate.turns_gap
    line.sums[_VARIANCE] += gap_error(candidate) ** 2
