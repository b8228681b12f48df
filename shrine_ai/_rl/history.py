"""A row's game as a `Game`, replayed from its seed and its log."""

import numpy as np
from numpy.typing import NDArray

from shrine_ai._game.game import Game, told_game
from shrine_ai._game.rules import Rules
from shrine_ai._seam import batching
from shrine_ai._seam.batching import Row
from shrine_ai._seam.memory import clone_record
from shrine_ai._seam.playing import MOST_ITEMS_A_MOVE


def game_from_log(row: Row, actions: NDArray[np.int64], rules: Rules) -> Game:
    """Game number `row["game"]`, told with both hands. It is played out on `row`."""
    items = np.empty(MOST_ITEMS_A_MOVE * len(actions), np.int64)
    batching.replay_row(row, actions[:0], items)
    dealt = clone_record(row["world"])
    return told_game(dealt, items[: batching.replay_row(row, actions, items)], rules)
