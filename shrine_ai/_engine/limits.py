"""The limits of `Engine.search`: checked, and written into the record that the kernels take."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from shrine_ai._base.errors import SearchError, quote
from shrine_ai._game.game import Game, block_of
from shrine_ai._game.move import Move, code_of, move_list, move_of
from shrine_ai._seam import searching
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.searching import FOREVER, LIMITS, MAX_MOVES, NOT_GIVEN, Limits
from shrine_ai._seam.texts import run

Moves = Iterable[Move | str] | None


def new_limits(
    nodes: int | None = None,
    movetime: float | None = None,
    depth: int | None = None,
    clock: float | None = None,
    increment: float = 0,
    infinite: bool = False,
    moves: Moves = None,
) -> Limits:
    limits = new_record(LIMITS)
    limits["nodes"], limits["depth"] = _count("nodes", nodes), _count("depth", depth)
    limits["movetime"], limits["clock"] = _time("movetime", movetime), _time("clock", clock)
    limits["increment"] = 0 if clock is None else _time("increment", increment or 0)
    limits["infinite"] = bool(infinite)
    if moves is not None:
        codes = _codes([moves] if isinstance(moves, Move | str) else moves)
        limits["moves"]["count"], limits["moves"]["moves"][: len(codes)] = len(codes), codes
    return limits


def budget(limits: Limits, overhead: int = 0) -> tuple[int, float]:
    """The most nodes and seconds that a search within them takes."""
    nodes, depth, movetime, clock, increment, infinite, _ = limits.tolist()
    clock = searching.usable_clock(clock, overhead)
    nodes, time, _ = searching.budget_of(nodes, depth, movetime, clock, increment, infinite)
    return nodes, time / 1000


def choices_in(game: Game, wanted: Moves) -> list[Move]:
    """The wanted moves, or else all, in the order of the legal ones."""
    found = move_list()
    run(searching.list_choices, block_of(game), new_limits(moves=wanted), found)
    return list(map(move_of, found["moves"][: found["count"]].tolist()))


def _codes(moves: Iterable[Move | str]) -> list[int]:
    codes = [code_of(move if isinstance(move, Move) else Move.parse(str(move))) for move in moves]
    if not codes:
        raise SearchError("no moves were given to choose from")
    return list(dict.fromkeys(codes))[: MAX_MOVES + 1]  # of more, one of these is illegal


def _count(name: str, value: object) -> int:
    if value is None:
        return NOT_GIVEN
    if not isinstance(value, int | Integral) or int(value) < 0:
        raise SearchError(f"{name} must be a whole number, 0 or more, not {quote(value)}")
    return min(int(value), FOREVER)


def _time(name: str, value: Any) -> float:
    """A time that has run out is no error."""
    if value is None:
        return NOT_GIVEN
    if isinstance(value, int | Real):
        number: Any = int(value) if isinstance(value, int | Integral) else float(value)
        if not math.isnan(bounded := min(max(number, 0), FOREVER)):
            return float(bounded)
    raise SearchError(f"{name} must be a number of milliseconds, not {quote(value)}")
