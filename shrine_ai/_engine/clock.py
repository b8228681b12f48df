"""How long a search may take."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from shrine_ai._base.errors import SearchError, quote
from shrine_ai._seam.searching import MOST_DOUBT

DEFAULT_MOVETIME = 1000  # ms
MAX_DEPTH = 100
_NODES_AT_DEPTH_ONE = 100

_CHOICES_AHEAD = 50  # of the 100 to 350 in a game, since most take less than their share
_FOREVER = 10**15  # ms or nodes


@dataclass(frozen=True, slots=True)
class Budget:
    """A search ends at the first of the two that it reaches."""

    nodes: int
    seconds: float
    usual_seconds: float = math.inf  # on a clock: what a choice of ordinary doubt may take


def plan(
    nodes: int | None,
    movetime: float | None,
    depth: int | None,
    clock: float | None,
    increment: float,
    infinite: bool,
    overhead: float = 0,
) -> Budget:
    """Checks the limits of `Engine.search`, and joins them."""
    counts, times, usual = [], [], math.inf
    if nodes is not None:
        counts.append(_count("nodes", nodes))
    if depth is not None:
        counts.append(_NODES_AT_DEPTH_ONE * min(_count("depth", depth), MAX_DEPTH) ** 2)
    if movetime is not None:
        times.append(_time("movetime", movetime))
    if clock is not None:
        usable = max(_time("clock", clock) - overhead, 0)
        usual = usable / _CHOICES_AHEAD + 0.8 * _time("increment", increment)
        times.append(min(MOST_DOUBT * usual, usable / 3))  # the increment comes only afterwards
    if not (counts or times or infinite):
        times.append(DEFAULT_MOVETIME)
    return Budget(max(min([*counts, _FOREVER]), 1), min([*times, _FOREVER]) / 1000, usual / 1000)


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
