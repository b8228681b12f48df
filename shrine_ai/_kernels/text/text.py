"""Text: a block of bytes in UTF-8, which is written at its end and read a word at a time.

`put_byte` and `byte_at` alone touch its room, and neither can leave it.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import array_after, clear_record

TEXT = np.dtype(
    [
        ("size", "i8"),  # it counts on past the room, so that a host can ask again with enough
        ("last", "i8"),  # the byte that was last written
        # The word that is being read: its start, the next byte to read, and its end.
        *((name, "i8") for name in ("start", "at", "end")),
        ("room", "i8"),
    ]
)
Text: TypeAlias = Any

END = -1  # in place of a byte

_bytes_of = array_after("u1")


def text_field(name: str, room: int) -> list[tuple[Any, ...]]:
    """For a dtype: a text with its room, a multiple of 8. Give it to `open_text` before use."""
    return [(name, TEXT), (f"{name}_room", "u1", (room,))]


@compact
def open_text(text: Text, room: int) -> None:
    clear_record(text)
    text.room = room


@compact
def put_byte(out: Text, byte: int) -> None:
    if 0 <= out.size < out.room:
        _bytes_of(out)[np.uint64(out.size)] = byte
    out.size += 1
    out.last = byte


@compact
def byte_at(text: Text, index: int) -> int:
    """END where the room ends."""
    return int(_bytes_of(text)[np.uint64(index)]) if 0 <= index < text.room else END
