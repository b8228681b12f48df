"""A search's findings as JSON.

The service's shape is a summary and lines by their winrates. Both are left open for more members.
"""

import math

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.engine.memory import Engine
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.search.interface import Findings
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma, put_exact


@compact
def put_findings(out: Text, engine: Engine) -> None:
    """All that a `SearchResult` holds, with the lines in its order."""
    findings = engine.findings
    put_summary(out, findings)
    _put_member(out, ',"seconds":', findings.milliseconds / 1000)
    put(out, ',"lines":[')
    for index in range(findings.count):
        put_line(out, findings, index)
        _put_member(out, ',"gap_margin":', findings.lines[index].gap_margin)
        put(out, "}")
    put(out, "]}")


@compact
def put_summary(out: Text, findings: Findings) -> None:
    write(out, '{"move":"<item>"', findings.lines[0].pv[0])
    _put_member(out, ',"winrate":', findings.lines[0].winrate)
    _put_member(out, ',"turns_left":', findings.turns_left)
    time = int(findings.milliseconds + 0.5)
    write(out, ',"nodes":<number>,"time":<number>', findings.nodes, time)


@compact
def put_line(out: Text, findings: Findings, index: int) -> None:
    """As the next member of a list."""
    line, best = findings.lines[index], findings.lines[index_by_winrate(findings, 0)]
    margin = math.sqrt(line.gap_margin * line.gap_margin + best.gap_margin * best.gap_margin)
    put_comma(out)
    write(out, '{"move":"<item>"', line.pv[0])
    _put_member(out, ',"winrate":', line.winrate)
    _put_member(out, ',"margin":', line.margin)
    is_worse = best.winrate - line.winrate > margin
    write(out, ',"nodes":<number>,"worse":<bool>,"pv":[', line.nodes, is_worse)
    for place in range(line.length):
        put_comma(out)
        write(out, '"<item>"', line.pv[place])
    put(out, "]")


@compact
def index_by_winrate(findings: Findings, place: int) -> int:
    """Of the line in that place when the best is first, also where a low level chose another."""
    for index in range(findings.count):
        own, ahead = findings.lines[index].winrate, 0
        for other in range(findings.count):
            winrate = findings.lines[other].winrate
            ahead += winrate > own or (winrate == own and other < index)
        if ahead == place:
            return index
    return 0


@compact
def _put_member(out: Text, name: str, number: float) -> None:
    """Below 0, it is not known."""
    put(out, name)
    if number < 0:
        put(out, "null")
    else:
        put_exact(out, number)
