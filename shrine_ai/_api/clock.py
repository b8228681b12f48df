"""How long a search may take."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from shrine_ai._api.errors import SearchError, quote

DEFAULT_MOVETIME = 1000  # ms
MAX_DEPTH = 100
_NODES_AT_DEPTH_ONE = 100

_RESERVE = 20  # ms, for the time that messages take
_DECISIONS_AHEAD = 40
_FOREVER = 10**15  # ms or nodes


@dataclass(frozen=True, slots=True)
class Budget:
    """A search ends at the first of the two that it reaches."""

    nodes: int
    seconds: float


def plan(
    nodes: int | None,
    movetime: float | None,
    depth: int | None,
    clock: float | None,
    increment: float,
    infinite: bool,
) -> Budget:
    """Checks the limits of `Engine.search`, and joins them."""
    counts, times = [], []
    if nodes is not None:
        counts.append(_count("nodes", nodes))
    if depth is not None:
        counts.append(_NODES_AT_DEPTH_ONE * min(_count("depth", depth), MAX_DEPTH) ** 2)
    if movetime is not None:
        times.append(_time("movetime", movetime))
    if clock is not None:
        times.append(share_of_clock(_time("clock", clock), _time("increment", increment)))
    if not (counts or times or infinite):
        times.append(DEFAULT_MOVETIME)
    return Budget(max(min([*counts, _FOREVER]), 1), min([*times, _FOREVER]) / 1000)


def share_of_clock(clock: float, increment: float) -> float:
    """The milliseconds for one decision. The increment comes only after it."""
    usable = max(clock - _RESERVE, 0)
    return min(usable / _DECISIONS_AHEAD + 0.75 * increment, usable / 2)


def _count(name: str, value: object) -> int:
    if not isinstance(value, int | Integral) or int(value) < 0:
        raise SearchError(f"{name} must be a whole number, 0 or more, not {quote(value)}")
    return int(value)


def _time(name: str, value: float) -> float:
    """A time that has run out is no error."""
    if isinstance(value, int | Real):
        bounded = float(min(max(value, 0), _FOREVER))
        if not math.isnan(bounded):
            return bounded
    raise SearchError(f"{name} must be a number of milliseconds, not {quote(value)}")
