"""What a search has found."""

from dataclasses import dataclass

from shrine_ai._base.public import public
from shrine_ai._game.move import Move, code_of, move_of
from shrine_ai._seam.searching import Findings


@public
@dataclass(frozen=True, slots=True)
class Line:
    """One move that the mover can make, and the search's opinion of it.

    `winrate` is the mover's expected points, a draw counting half, and `margin` its error at 95%.
    Much of that is shared by all the moves, so two surely differ if their gap exceeds the `hypot`
    of their `gap_margin`s. `pv` is the move and the likeliest to follow.
    """

    move: Move
    winrate: float
    margin: float
    nodes: int
    pv: tuple[Move, ...]
    gap_margin: float = 0.0


@public
@dataclass(frozen=True, slots=True)
class SearchResult:
    """`lines` holds every move that was open to the search, best first.

    `turns_left` is how many more turns, of either player, are expected; None if that is not known.
    """

    lines: tuple[Line, ...]
    nodes: int
    seconds: float
    turns_left: float | None = None

    @property
    def move(self) -> Move:
        return self.lines[0].move

    @property
    def winrate(self) -> float:
        return self.lines[0].winrate


def summarise(findings: Findings) -> SearchResult:
    lines, rows = [], findings["lines"][: findings["count"]].tolist()
    for winrate, margin, gap_margin, nodes, length, codes, *_ in rows:
        pv = tuple(map(move_of, codes[:length].tolist()))
        lines.append(Line(pv[0], winrate, margin, nodes, pv, gap_margin))
    seconds, turns = float(findings["milliseconds"]) / 1000, float(findings["turns_left"])
    return SearchResult(
        tuple(lines), int(findings["nodes"]), seconds, turns if turns >= 0 else None
    )


def fill_findings(findings: Findings, result: SearchResult) -> None:
    """With all that the protocol tells of a result's best line."""
    best, line = result.lines[0], findings["lines"][0]
    pv = list(map(code_of, (best.move, *best.pv[1:])))[: len(line["pv"])]
    findings["nodes"], findings["milliseconds"] = result.nodes, 1000 * result.seconds
    findings["turns_left"] = -1 if result.turns_left is None else result.turns_left
    line["winrate"], line["margin"], line["nodes"] = best.winrate, best.margin, best.nodes
    line["length"], line["pv"][: len(pv)] = len(pv), pv
