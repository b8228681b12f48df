"""Writing a character, and giving a word its capital."""

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.text.characters import character_at
from shrine_ai._kernels.text.text import Text, put_byte


def _capital(letter: str) -> int:
    capital = letter.upper()
    fits = len(capital) == 1 and len(capital.encode()) == len(letter.encode())
    return ord(capital if fits else letter)


# Latin, Greek, Cyrillic and Armenian.
_CAPITALS = np.array([_capital(chr(point)) for point in range(0x587)], np.int16)


@compact
def put_character(out: Text, point: int) -> None:
    more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000)
    put_byte(out, (0xF80 >> more & 0xF0 if more else 0) | point >> 6 * more)
    for index in range(more - 1, -1, -1):
        put_byte(out, 0x80 | point >> 6 * index & 0x3F)


@compact
def capitalise(out: Text, at: int) -> None:
    """The letter that has been written there."""
    size, last = out.size, out.last
    point, _ = character_at(out, at, size)
    if 0 <= point < len(_CAPITALS):
        out.size = at
        put_character(out, int(_CAPITALS[point]))
        out.size, out.last = size, last
