"""The memory of a game: one block, which moves to more room as its history grows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from shrine_ai._game.items import Codes
from shrine_ai._seam import playing
from shrine_ai._seam.memory import Block
from shrine_ai._seam.playing import GAME
from shrine_ai._seam.texts import NO_ROOM, run

_SPARE_ITEMS = 256


def new_game(items: int) -> Block:
    return Block(GAME, 8 * (items + _SPARE_ITEMS))


def change(entry: Callable[..., Any], game: Block, *arguments: Any) -> Block:
    """Calls an entry point that changes a game. Returns the game, which may have moved."""
    while run(entry, game, *arguments) == NO_ROOM:
        game = game.copy(game.room)
    return game


def view_of(game: Block, viewer: int, count: int, earlier: Block | None = None) -> Block:
    """A new told game of so many items. It is quicker with an `earlier` one of that viewer's."""
    view = earlier.copy() if earlier else new_game(min(count, game.room // 8))
    if not earlier:
        run(playing.start_view, view, game, viewer)
    return change(playing.catch_up, view, game, viewer, count)


def items_in(game: Block) -> Codes:
    """Its own, and no copy."""
    return np.frombuffer(game.memory, np.int64, game.record["history"]["count"], GAME.itemsize)
