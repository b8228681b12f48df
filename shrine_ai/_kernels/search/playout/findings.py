"""The playout search's findings: pooled over its threads, and ranked."""

import math

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.search.interface import Z_95, Findings, Task, open_pool, put_in_order
from shrine_ai._kernels.search.playout.ismcts import Tree

_POINTS, _SQUARES = range(2)  # of a finding's sums


@routine
def pool_playouts(findings: Findings, task: Task, tree: Tree) -> None:
    """Adds what one thread has found. It may still be running, or not have begun."""
    if not task.is_begun:
        return
    open_pool(findings, task.moves.count)
    for index in range(findings.count):
        line, own = findings.lines[index], tree.lines[index]
        line.nodes += own.visits
        line.sums[_POINTS] += own.points
        line.sums[_SQUARES] += own.squares
        if findings.threads == 1:
            line.length = own.length
            for place in range(line.length):
                line.pv[place] = own.pv[place]


@routine
def rank_playouts(findings: Findings, task: Task) -> None:
    """The best move is the most visited."""
    for index in range(findings.count):
        line = findings.lines[index]
        points = line.sums[_POINTS]
        line.winrate = min(points / line.nodes, 1.0) if line.nodes else 0.5  # it may be mid-update
        line.margin = line.gap_margin = _margin(line.nodes, points, line.sums[_SQUARES])
        line.rank = line.nodes + line.winrate / 2
    put_in_order(findings, task)


@inline
def _margin(visits: int, points: float, squares: float) -> float:
    """Two wins and two losses are added, so that a few equal results do not pass for certainty."""
    count = visits + 4
    variance = (squares + 2) / count - ((points + 2) / count) ** 2
    return Z_95 * math.sqrt(max(variance, 0.0) / count)
