"""A search's orders: the engine's settings, its limits, and the moves to choose among."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.core.moves import MAX_MOVES, MOVE_LIST, Move, MoveList
from shrine_ai._kernels.core.state import OVER
from shrine_ai._kernels.engine.budget import NOT_GIVEN
from shrine_ai._kernels.engine.settings import (
    DEFAULTS,
    SETTING_COUNT,
    SETTINGS,
    values_of,
)
from shrine_ai._kernels.game.game import Game, list_moves, mover_of, table_of
from shrine_ai._kernels.game.notation import read_move
from shrine_ai._kernels.game.templates import BAD_SEARCH, ILLEGAL_MOVE, REFUSED, refuse
from shrine_ai._kernels.text.reading import next_word
from shrine_ai._kernels.text.text import Text

LIMITS = np.dtype(
    [
        *((name, "i8") for name in ("nodes", "depth")),  # like the next two, maybe NOT_GIVEN
        *((name, "f8") for name in ("movetime", "clock", "increment")),
        ("infinite", "i8"),  # beside another limit, it only has a forced move searched too
        ("moves", MOVE_LIST),  # with none, every legal one
    ]
)
ORDERS = np.dtype([("settings", SETTINGS), ("limits", LIMITS)])
Limits: TypeAlias = Any
Orders: TypeAlias = Any


@compact
def reset_orders(orders: Orders) -> None:
    for index in range(SETTING_COUNT):
        values_of(orders.settings)[index] = DEFAULTS[index]
    reset_limits(orders.limits)


@compact
def reset_limits(limits: Limits) -> None:
    limits.nodes = limits.depth = limits.movetime = limits.clock = NOT_GIVEN
    limits.increment = limits.infinite = limits.moves.count = 0


@compact
def has_limit(limits: Limits) -> bool:
    return bool(limits.nodes >= 0 or limits.depth >= 0 or limits.movetime >= 0 or limits.clock >= 0)


@compact
def is_endless(limits: Limits) -> bool:
    """Whether only a stop ends the search."""
    return limits.infinite != 0 and not has_limit(limits)


@compact
def add_move(limits: Limits, move: Move) -> None:
    """One more than MAX_MOVES is kept, so that of too many, one is sure to be found illegal."""
    if limits.moves.count <= MAX_MOVES and not _is_listed(limits.moves, move):
        limits.moves.moves[limits.moves.count] = move
        limits.moves.count += 1


@compact
def read_moves(out: Text, text: Text, limits: Limits) -> int:
    """The rest of a text, after `searchmoves`."""
    while next_word(text):
        move = read_move(out, text)
        if move == REFUSED:
            return REFUSED
        add_move(limits, move)
    return 0 if limits.moves.count else refuse(out, BAD_SEARCH, "searchmoves names no move")


@compact
def list_choices(out: Text, game: Game, limits: Limits, found: MoveList) -> int:
    """The wanted moves in the order of the legal ones, so that their own order changes nothing.

    Returns the number of legal moves.
    """
    state, wanted = table_of(game), limits.moves
    if not mover_of(state):
        cause = "the game is over" if state.phase == OVER else "chance is due, not a move"
        return refuse(out, BAD_SEARCH, cause)
    legal = list_moves(out, game, found)
    if legal == REFUSED or not wanted.count:
        return legal
    for index in range(wanted.count):
        if not _is_listed(found, wanted.moves[index]):
            cause = "'<item>' is illegal here, so it cannot be searched"
            return refuse(out, ILLEGAL_MOVE, cause, wanted.moves[index])
    found.count = 0
    for index in range(legal):
        found.moves[found.count] = found.moves[index]
        found.count += _is_listed(wanted, found.moves[index])
    return legal


@compact
def _is_listed(found: MoveList, move: Move) -> bool:
    index = 0
    while index < found.count and found.moves[index] != move:
        index += 1
    return bool(index < found.count)
