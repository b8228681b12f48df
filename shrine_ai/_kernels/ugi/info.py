"""A search's `info` lines, from the findings that were last gathered, and its `bestmove`."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.engine.memory import Engine
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.search.interface import Findings
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_decimal
from shrine_ai._kernels.ugi.talk import Talk

_MOST_CENTIPAWNS = 2000
_HALF_A_CENTIPAWN = 10 ** (0.5 / 400)  # as a factor of the odds


@compact
def put_info(out: Text, talk: Talk, engine: Engine) -> None:
    """The last line is always the best move's, since a referee may read no other."""
    findings, multi_pv = engine.findings, talk.orders.settings.multi_pv
    for index in range(min(multi_pv, findings.count) if multi_pv > 1 else 0):
        _put_line(out, findings, index, index + 1)
    _put_line(out, findings, 0, 0)


@compact
def end_go(out: Text, talk: Talk, engine: Engine) -> None:
    put_info(out, talk, engine)
    write(out, "bestmove <item>\n", engine.findings.lines[0].pv[0])
    talk.is_searching = 0


@compact
def centipawns(winrate: float) -> int:
    """400 times the log to base 10 of the odds. It is counted out, so every system agrees."""
    more, less = max(winrate, 1 - winrate), min(winrate, 1 - winrate)
    score, odds = 0, _HALF_A_CENTIPAWN
    while score < _MOST_CENTIPAWNS and more > odds * less:
        score, odds = score + 1, odds * _HALF_A_CENTIPAWN * _HALF_A_CENTIPAWN
    return score if winrate > 0.5 else -score


@compact
def nearest(number: float) -> int:
    """As `round` does it, for 0 and above."""
    whole = int(number + 0.5)
    return whole - (whole & 1) if whole - number == 0.5 else whole


@compact
def _put_line(out: Text, findings: Findings, index: int, rank: int) -> None:
    line, nodes, time = findings.lines[index], findings.nodes, findings.milliseconds
    winrate = nearest(line.winrate * 1e5) / 1e5
    write(out, "info nodes <number> time <number>", nodes, nearest(time))
    write(out, " score cp <number> winrate ", centipawns(winrate))
    put_decimal(out, winrate, 5)
    put(out, " margin ")
    put_decimal(out, line.margin, 5)
    write(out, " visits <number>", line.nodes)
    if findings.turns_left >= 0:
        write(out, " turnsleft <number>", nearest(findings.turns_left))
    write(out, " nps <number>", nearest(1000 * nodes / time) if time > 0 else 0)
    write(out, " multipv <number> pv" if rank else " pv", rank)
    for place in range(line.length):
        write(out, " <item>", line.pv[place])
    put(out, "\n")
