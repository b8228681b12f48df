"""`shrine:random`: the foot of the ladder."""

import random
from typing import TYPE_CHECKING

from shrine_ai import __version__
from shrine_ai._protocol.bot import serve
from shrine_ai._protocol.chooser import Limits
from shrine_ai._seam.declaring import AUTHOR

if TYPE_CHECKING:
    from shrine_ai._game.game import Game
    from shrine_ai._game.move import Move


def serve_random_moves() -> None:
    serve(_choose, f"Shrine AI {__version__} random", author=AUTHOR)


def _choose(game: "Game", limits: Limits) -> "Move":
    """As with a search, the position and `Seed` settle the move, so a match can be repeated."""
    return random.Random(limits.seed).choice(limits.moves)
