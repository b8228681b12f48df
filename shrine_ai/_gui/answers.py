"""Judging an answer in practice. Where a review has spoken, its verdict stands."""

from dataclasses import dataclass
from typing import Any

from shrine_ai import Engine, Game, analyse
from shrine_ai._gui.hints import best_of, grades


@dataclass(frozen=True)
class Answer:
    move: str
    winrate: float
    best: str
    best_winrate: float
    is_right: bool


def judge_answer(
    view: Game, move: str | None, mistake: dict[str, Any] | None, nodes: int
) -> Answer:
    """With no `move`, it is a wrong one that the best can be explained against, if there is one."""
    if mistake:
        best, best_winrate = mistake["better"], mistake["better_winrate"]
        if move in (mistake["move"], None):
            return Answer(mistake["move"], mistake["winrate"], best, best_winrate, is_right=False)
    else:
        lines = analyse(view, Engine(seed=1), nodes=nodes)
        best, best_winrate = (line := best_of(view, lines)).move, line.winrate
        move = move or next(iter(grades(view, lines)), best)
    if move == best:
        return Answer(best, best_winrate, best, best_winrate, is_right=True)
    assert move
    # The best of many estimates looks better than it is, so these two get a search of their own.
    lines = analyse(view, Engine(seed=2), nodes=nodes, moves=[move, best])
    winrates = {line.move: line.winrate for line in lines}
    return Answer(move, winrates[move], best, winrates[best], move not in grades(view, lines))
