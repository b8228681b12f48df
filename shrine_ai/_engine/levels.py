"""The levels of play. Below the top one the engine thinks little, and lapses."""

from shrine_ai._engine.bounds import LEVEL
from shrine_ai._nets.fitted import Fitted
from shrine_ai._search.interface import Searcher
from shrine_ai._search.levels import LapsingSearcher

_PLAYOUTS_AT_LEVEL_ONE = 50


def most_nodes(level: int, evaluator: str) -> int | None:
    """One node of the net is a whole opinion, where one playout is a coin toss."""
    if level == LEVEL.most:
        return None
    return 1 if evaluator == "net" else _PLAYOUTS_AT_LEVEL_ONE * level**2


def at_level(searcher: Searcher, level: int, fitted: Fitted) -> Searcher:
    if level == LEVEL.most:
        return searcher
    return LapsingSearcher(searcher, float(fitted["lapse_rates"][level - 1]))
