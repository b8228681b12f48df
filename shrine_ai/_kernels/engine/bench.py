"""Fixed searches for measuring speed, and for noticing a change in the search's behaviour.

The signature is the CRC-32 of every line's move and nodes, with blanks between.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.state import RULES
from shrine_ai._kernels.engine.memory import Engine
from shrine_ai._kernels.engine.samples import (
    POSITIONS_PER_GAME,
    SAMPLE,
    open_sample,
    sample_on,
    show_position,
)
from shrine_ai._kernels.engine.searches import begin_search, gather_findings
from shrine_ai._kernels.engine.settings import BY_NET, BY_PLAYOUTS
from shrine_ai._kernels.game.rule_options import RULE_OPTIONS
from shrine_ai._kernels.game.rules import set_default_rules
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.search.interface import Findings
from shrine_ai._kernels.text.text import Text, byte_at

# Three games have the default rules, and give the speeds. The last has every other rule.
_TIMED_GAMES, _GAMES = 3, 4
_BALANCE = next(option for option in RULE_OPTIONS if option.attribute == "balance")
_RECYCLE = _BALANCE.number_of("recycle")
# In the order in which they are made: the evaluator, the game and the nodes of each position.
_ROUNDS = np.array(
    [
        (evaluator, game, timed if game < _TIMED_GAMES else other)
        for evaluator, timed, other in ((BY_PLAYOUTS, 4000, 500), (BY_NET, 2000, 100))
        for game in range(_GAMES)
    ]
)
_SEARCHES = len(_ROUNDS) * POSITIONS_PER_GAME
_CRC_BITS, _CRC_POLYNOMIAL = 2**32 - 1, 0xEDB88320
_FIGURES = '{"nodes_per_second":<number>,"net_nodes_per_second":<number>,"signature":<number>}'

BENCH = np.dtype(
    [
        *((name, "i8") for name in ("opened", "sampled", "begun", "signature")),
        ("nodes", "i8", (2,)),  # by evaluator, like the time
        ("milliseconds", "f8", (2,)),
        ("samples", SAMPLE, (_GAMES,)),
    ]
)
Bench: TypeAlias = Any

_new_rules = stack_record(RULES)


@compact
def bench_on(out: Text, bench: Bench, engine: Engine, nets: Nets, now: float) -> bool:
    """Whether it has begun a search, which the host steps to its end before it calls again.

    At the end `out` holds the figures as JSON. The bench starts zeroed; `now` is processor time.
    """
    while bench.sampled < _GAMES:
        if bench.opened == bench.sampled:
            _open_next_sample(out, bench)
        if sample_on(out, bench.samples[bench.sampled], engine, nets):
            return True
        bench.sampled += 1
    if bench.begun:
        gather_findings(engine, nets, now)
        _count(out, bench, engine.findings)
    if bench.begun == _SEARCHES:
        write(out, _FIGURES, _speed(bench, BY_PLAYOUTS), _speed(bench, BY_NET), bench.signature)
        return False
    row, position = divmod(bench.begun, POSITIONS_PER_GAME)
    sample = bench.samples[_ROUNDS[row, 1]]
    sample.orders.settings.evaluator, sample.orders.limits.nodes = _ROUNDS[row, 0], _ROUNDS[row, 2]
    show_position(out, sample, position)
    bench.begun += 1
    return begin_search(out, engine, nets, sample.orders, sample.games[1].game, now) > 0


@compact
def _open_next_sample(out: Text, bench: Bench) -> None:
    rules = _new_rules()
    set_default_rules(rules)
    if bench.opened == _TIMED_GAMES:
        rules.heal_sum, rules.fizzle_three, rules.balance = 1, 1, _RECYCLE
    open_sample(out, bench.samples[bench.opened], rules, bench.opened % _TIMED_GAMES)
    bench.opened += 1


@compact
def _count(out: Text, bench: Bench, findings: Findings) -> None:
    """The search that has just ended."""
    row = (bench.begun - 1) // POSITIONS_PER_GAME
    if _ROUNDS[row, 1] < _TIMED_GAMES:
        bench.nodes[_ROUNDS[row, 0]] += findings.nodes
        bench.milliseconds[_ROUNDS[row, 0]] += findings.milliseconds
    for index in range(findings.count):
        line, is_first = findings.lines[index], bench.begun == 1 and index == 0
        write(out, "<item> <number>" if is_first else " <item> <number>", line.pv[0], line.nodes)
        bench.signature, out.size = _crc32(out, bench.signature), 0


@compact
def _crc32(text: Text, crc: int) -> int:
    crc ^= _CRC_BITS
    for index in range(text.size):
        crc ^= byte_at(text, index)
        for _ in range(8):
            crc = crc >> 1 ^ _CRC_POLYNOMIAL * (crc & 1)
    return crc ^ _CRC_BITS


@compact
def _speed(bench: Bench, evaluator: int) -> int:
    return int(1000 * bench.nodes[evaluator] / max(bench.milliseconds[evaluator], 1.0))
