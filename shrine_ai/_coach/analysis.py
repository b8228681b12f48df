"""A position's moves, ranked, for the hint and for `shrine-ai analyse`."""

from dataclasses import asdict, dataclass
from math import hypot
from typing import Any

from shrine_ai._base.public import public
from shrine_ai._coach.comparison import compare_moves
from shrine_ai._engine.engine import Engine, Line, SearchResult
from shrine_ai._explain.words import Words
from shrine_ai._game.game import Game

HINT_MOVETIME = 50  # ms, so that a hint comes as promptly as any other click's result


@public
@dataclass(frozen=True)
class RankedMove:
    """A line of a search, with its move's title as `text`."""

    move: str
    text: str
    winrate: float
    margin: float
    nodes: int
    worse: bool  # than the best move, beyond the margins


def analyse(game: Game, engine: Engine | None = None, **limits: Any) -> list[RankedMove]:
    """The moves, best first and in words. `limits` are those of `Engine.search`."""
    return ranked(game, (engine or Engine()).search(game, **limits))


def ranked(game: Game, result: SearchResult, words: Words | None = None) -> list[RankedMove]:
    """Best first, also where a low level has chosen another move."""
    words, lines = words or Words(), sorted(result.lines, key=lambda line: -line.winrate)
    return [
        RankedMove(
            str(line.move),
            words.title(game, line.move).text,
            line.winrate,
            line.margin,
            line.nodes,
            lines[0].winrate - line.winrate > gap_margin(lines[0], line),
        )
        for line in lines
    ]


def gap_margin(one: Line, other: Line) -> float:
    """The 95% margin of the difference between two lines of one search."""
    return hypot(one.gap_margin, other.gap_margin)


def with_reasons(game: Game, moves: list[RankedMove]) -> list[dict[str, Any]]:
    """The moves as JSON, each but the best with what speaks for the best against it."""
    best, *others = moves
    found = [compare_moves(game, each.move, best.move).reasons for each in others]
    reasons = [{"reasons": [reason.to_json() for reason in each]} for each in found]
    return [asdict(move) | told for move, told in zip(moves, [{}, *reasons], strict=True)]
