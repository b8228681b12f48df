"""What a search has found."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shrine_ai._api.move import Move

_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Line:
    """One move that the mover can make, and the search's opinion of it.

    `winrate` is the mover's expected points, a draw counting half, and `margin` its sampling error
    at 95%. `pv` is the move and those that the search most often played after it.
    """

    move: Move
    winrate: float
    margin: float
    nodes: int
    pv: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class SearchResult:
    """`lines` holds every move that was open to the search, best first."""

    lines: tuple[Line, ...]
    nodes: int
    seconds: float

    @property
    def move(self) -> Move:
        return self.lines[0].move

    @property
    def winrate(self) -> float:
        return self.lines[0].winrate


def summarise(reports: Sequence[NDArray[np.void]], seconds: float) -> SearchResult:
    """Adds up what the threads have found. The best move is the most visited."""
    first = reports[0]
    sums = [first[name].tolist() for name in ("visits", "points", "squares")]
    if len(reports) > 1:
        sums = [sum(each[name] for each in reports) for name in ("visits", "points", "squares")]
        sums = [column.tolist() for column in sums]
    lines = []
    rows = zip(*sums, first["length"].tolist(), first["pv"].tolist(), strict=True)
    for visits, points, squares, length, codes in rows:
        pv = tuple(map(Move._from_code, codes[: max(length, 1)]))
        winrate = min(points / visits, 1.0) if visits else 0.5  # a running thread may be mid-update
        lines.append(Line(pv[0], winrate, _margin(visits, points, squares), visits, pv))
    lines.sort(key=lambda line: (line.nodes, line.winrate), reverse=True)
    return SearchResult(tuple(lines), sum(sums[0]), seconds)


def _margin(visits: int, points: float, squares: float) -> float:
    """Two wins and two losses are added, so that a few equal results do not pass for certainty."""
    count = visits + 4
    variance = (squares + 2) / count - ((points + 2) / count) ** 2
    return _Z_95 * math.sqrt(max(variance, 0) / count)
