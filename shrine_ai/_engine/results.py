"""What a search has found."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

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
    """`lines` holds every move that was open to the search, best first.

    `turns_left` is how many more turns, of either player, are expected; None if that is not known.
    """

    lines: tuple[Line, ...]
    nodes: int
    seconds: float
    turns_left: float | None = None

    def __setstate__(self, values: list[Any]) -> None:
        SearchResult.__init__(self, *values)  # an older pickle has no `turns_left`

    @property
    def move(self) -> Move:
        return self.lines[0].move

    @property
    def winrate(self) -> float:
        return self.lines[0].winrate


def summarise(findings: Sequence[Finding], seconds: float) -> SearchResult:
    lines = []
    for winrate, margin, nodes, codes, _ in findings:
        pv = tuple(map(Move._from_code, codes))
        lines.append(Line(pv[0], winrate, margin, nodes, pv))
    return SearchResult(
        tuple(lines), sum(line.nodes for line in lines), seconds, findings[0].turns_left
    )
