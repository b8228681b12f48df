"""What a search has found."""

from collections.abc import Sequence
from dataclasses import dataclass

from shrine_ai._game.move import Move
from shrine_ai._search.interface import Finding


@dataclass(frozen=True, slots=True)
class Line:
    """One move that the mover can make, and the search's opinion of it.

    `winrate` is the mover's expected points, a draw counting half, and `margin` its sampling error
    at 95%: two moves surely differ if their gap exceeds the `hypot` of their margins. `pv` is the
    move and any that the search expects after it.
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


def summarise(findings: Sequence[Finding], seconds: float) -> SearchResult:
    lines = []
    for winrate, margin, nodes, codes in findings:
        pv = tuple(map(Move._from_code, codes))
        lines.append(Line(pv[0], winrate, margin, nodes, pv))
    return SearchResult(tuple(lines), sum(line.nodes for line in lines), seconds)
