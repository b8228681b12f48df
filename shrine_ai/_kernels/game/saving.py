"""A game as the position that resumes it. A dealt game's holds its seed, and is for no player."""

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.dealing import SEED_BYTES
from shrine_ai._kernels.core.items import ALL_SEEING, is_chance
from shrine_ai._kernels.game.game import Game
from shrine_ai._kernels.game.history import item_at, put_position
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_number

_SEED_DIGITS = len(str(1 << 8 * SEED_BYTES))

_new_digits = stack_record(np.dtype([("digits", "i8", (_SEED_DIGITS,))]))


@compact
def put_saved(out: Text, game: Game) -> None:
    """Of a game that was read from a position."""
    if not game.is_dealt:
        put_position(out, game.history, ALL_SEEING)
        return
    put(out, "fen seed ")
    _put_seed(out, game)
    put(out, " moves" if game.history.count else "")
    for index in range(game.history.count):
        item = item_at(game.history, index, ALL_SEEING)
        write(out, "" if is_chance(item) else " <item>", item)


@compact
def _put_seed(out: Text, game: Game) -> None:
    digits, length = _new_digits().digits, 1  # the lowest first
    digits[:] = 0
    for index in range(SEED_BYTES):
        carry = int(game.seed[index])
        for place in range(_SEED_DIGITS):
            carry, digits[place] = divmod(256 * digits[place] + carry, 10)
            length = max(length, place + 1) if digits[place] else length
    for place in range(length - 1, -1, -1):
        put_number(out, digits[place])
