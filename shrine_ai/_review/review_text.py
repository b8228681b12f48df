"""A review's report, laid out for a terminal."""

from collections.abc import Iterator
from typing import Any

from shrine_ai._base.errors import excerpt

_GRAPH_WIDTH = 70
_GRAPH_HEIGHT = 9


def review_text(report: dict[str, Any], every_move: bool) -> str:
    moves = report["moves"]
    listed = [line for move in moves if every_move or move["mistake"] for line in _move(move)]
    parts = (
        [report["outcome"]],
        _graph([move for move in moves if move["player"] == 1]),
        listed or ["No mistake was found."],
        _totals(report["players"]),
    )
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _graph(moves: list[dict[str, Any]]) -> Iterator[str]:
    if not moves:
        return
    width = min(_GRAPH_WIDTH, len(moves))
    chances = [moves[(len(moves) - 1) * x // max(width - 1, 1)]["winrate"] for x in range(width)]
    yield f"Player 1's winning chance, as they saw it, up to turn {moves[-1]['turn']}:"
    top = _GRAPH_HEIGHT - 1
    for row in range(top, -1, -1):
        label = f"{100 * row // top}%" if 2 * row % top == 0 else ""
        blank = "-" if 2 * row == top else " "
        marks = "".join("*" if round(chance * top) == row else blank for chance in chances)
        yield f"{label:>4} |{marks}".rstrip()


def _move(move: dict[str, Any]) -> Iterator[str]:
    yield f"Turn {move['turn']:<3} {100 * move['winrate']:5.1f}%  {move['text']}"
    if mistake := move["mistake"]:
        gap = f"{100 * mistake['loss']:.1f} ± {100 * mistake['margin']:.1f} points"
        yield f"{'':17}{mistake['grade'].title()}. Better by {gap}: {mistake['better_text']}."


def _totals(players: list[dict[str, Any]]) -> Iterator[str]:
    names = [f"Player {seat}: {excerpt(each['name'], 40)}" for seat, each in enumerate(players, 1)]
    width = max(map(len, names))
    yield f"{'':{width}}  Choices  Mistakes  Points lost    Luck"
    for name, each in zip(names, players, strict=True):
        counts = f"{each['choices']:9}{each['mistakes']:10}"
        yield f"{name:{width}}{counts}{100 * each['loss']:13.1f}{100 * each['luck']:+8.1f}"
    yield "A point is 1% of winning chance."
